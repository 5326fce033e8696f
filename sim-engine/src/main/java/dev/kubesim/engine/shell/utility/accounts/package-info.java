/** The utilities that add, change and remove users and groups: those of Debian's passwd package, and BusyBox's. */
package dev.kubesim.engine.shell.utility.accounts;
