/** The utilities that draw on a terminal, or ask about it. */
package dev.kubesim.engine.shell.utility.screen;
