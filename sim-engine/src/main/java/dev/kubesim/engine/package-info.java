/** The entry point, {@code Simulation}, and the wiring of its parts. */
package dev.kubesim.engine;
