/** The formats of {@code -o}, and the tables of {@code kubectl get}. */
package dev.kubesim.engine.kubectl.printers;
