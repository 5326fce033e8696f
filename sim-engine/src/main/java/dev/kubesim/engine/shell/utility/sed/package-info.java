/** The stream editor, in GNU's dialect. */
package dev.kubesim.engine.shell.utility.sed;
