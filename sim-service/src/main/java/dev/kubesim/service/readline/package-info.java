/** Edits a line as bash's Readline does, and pages a text. It is told one key at a time, so it needs no thread. */
package dev.kubesim.service.readline;
