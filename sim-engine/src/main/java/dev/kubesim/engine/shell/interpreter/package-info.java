/**
 * Runs shell scripts. All of a running script is an {@link dev.kubesim.engine.shell.interpreter.Execution}: variables,
 * and a stack of frames over the syntax tree. One step of the top frame is one instruction.
 */
package dev.kubesim.engine.shell.interpreter;
