/** The network tools, in the terminal and in containers. Their packets never leave the simulation. */
package dev.kubesim.engine.program.nettools;
