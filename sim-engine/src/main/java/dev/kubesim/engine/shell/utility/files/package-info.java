/** The utilities that list, make, move and remove files. */
package dev.kubesim.engine.shell.utility.files;
