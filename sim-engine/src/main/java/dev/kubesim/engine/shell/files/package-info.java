/** The in-memory file system: shared image layers, volumes, mounts, and one user's view of them. */
package dev.kubesim.engine.shell.files;
