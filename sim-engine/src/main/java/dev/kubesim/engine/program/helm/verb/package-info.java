/** Helm's commands, one class for each. */
package dev.kubesim.engine.program.helm.verb;
