/** Keeps the heap from filling: it measures it, has simulations hibernated, and lets large states in by turns. */
package dev.kubesim.service.memory;
