/** The verbs that reach into containers. */
package dev.kubesim.engine.kubectl.pods;
