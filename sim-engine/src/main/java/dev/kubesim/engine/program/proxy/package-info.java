/** The process that {@code kubectl proxy} becomes. */
package dev.kubesim.engine.program.proxy;
