/**
 * Userlands, and processes as data. A {@link dev.kubesim.engine.shell.process.Program} runs in steps; between two steps
 * a process is only its saved state, its descriptors and what it waits for, all of which a snapshot holds.
 */
package dev.kubesim.engine.shell.process;
