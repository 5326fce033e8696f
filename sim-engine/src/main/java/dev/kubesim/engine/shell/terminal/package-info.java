/** The learner's named terminals, the clean shells of graders, and the commands that run in them. */
package dev.kubesim.engine.shell.terminal;
