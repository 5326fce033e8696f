/**
 * The container runtime and the kernel under it: sandboxes, containers as userlands of the shell, their logs, ports, CPU
 * and memory. It knows nothing of restart policies or probes, and never writes to the API server.
 */
package dev.kubesim.engine.node.runtime;
