/** Runs a scenario from outside its lab: checks, scores, incidents, hints and {@code verify}. */
package dev.kubesim.engine.referee;
