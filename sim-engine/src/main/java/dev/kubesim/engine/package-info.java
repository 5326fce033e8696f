/** The library's API: {@code Simulation}. */
package dev.kubesim.engine;
