/** Small languages that the shell and its utilities share: globs, regular expressions, escapes, formats and diffs. */
package dev.kubesim.engine.shell.text;
