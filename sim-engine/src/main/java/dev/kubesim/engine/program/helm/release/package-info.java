/** Releases, their Secrets, and the operations that make new revisions. */
package dev.kubesim.engine.program.helm.release;
