/** The command line: flags in every spelling, a command's usage, and how failures are worded. */
package dev.kubesim.engine.kubectl.cli;
