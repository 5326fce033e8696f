/** What every verb stands on: its invocation, the objects it is pointed at, and the ways of writing them. */
package dev.kubesim.engine.kubectl.command;
