package dev.kubesim.engine.node.runtime;

/**
 * An HTTP request to a container.
 *
 * @param loopback whether it comes from inside the Pod
 */
public record Call(String method, String path, String clientIp, String agent, boolean loopback) {}
