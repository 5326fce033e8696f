package dev.kubesim.engine.node.runtime;

/**
 * A container's answer to an HTTP request.
 *
 * @param steady whether the status stays the same until the runtime reports a change in the Pod
 */
public record Reply(int status, String body, long latencyMillis, boolean steady) {}
