/** Sprig, the library of template functions that charts use, and its semantic versions. */
package dev.kubesim.engine.program.sprig;
