/** Simulated time, timers, random streams, the event feed and the state that snapshots hold. */
package dev.kubesim.engine.kernel;
