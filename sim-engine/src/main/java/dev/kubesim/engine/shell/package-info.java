/** The one shell that serves the terminal and the containers. {@link dev.kubesim.engine.shell.Shell} wires its parts. */
package dev.kubesim.engine.shell;
