/** The text of {@code kubectl describe}: one describer for each kind that has its own, and a general one. */
package dev.kubesim.engine.kubectl.describe;
