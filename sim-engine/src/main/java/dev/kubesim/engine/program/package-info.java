/** The programs that are written in Java and use the network, one package each. {@code Programs} lists them. */
package dev.kubesim.engine.program;
