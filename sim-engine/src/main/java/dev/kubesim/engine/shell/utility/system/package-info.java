/** The utilities about time, processes, users and the machine. */
package dev.kubesim.engine.shell.utility.system;
