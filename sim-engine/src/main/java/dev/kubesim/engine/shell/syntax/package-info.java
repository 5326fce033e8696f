/** The shell's grammar: a parser, and the syntax tree that a running process keeps in its state. */
package dev.kubesim.engine.shell.syntax;
