/** The utilities that read text and write text. */
package dev.kubesim.engine.shell.utility.filters;
