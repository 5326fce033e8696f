/** Faults: what each one breaks, and how it heals. */
package dev.kubesim.engine.chaos;
