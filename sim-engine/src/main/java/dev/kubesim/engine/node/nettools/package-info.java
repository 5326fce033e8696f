/** The programs that use the network, in the terminal and in containers. Their packets never leave the simulation. */
package dev.kubesim.engine.node.nettools;
