/** One run of helm: its settings, its files, its output, and the steps by which it can pause and go on. */
package dev.kubesim.engine.program.helm.run;
