/** A simulation's terminals over HTTP: commands, their streams and input, edits, completion and files. */
package dev.kubesim.service.terminal;
