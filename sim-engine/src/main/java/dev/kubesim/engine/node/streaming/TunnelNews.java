package dev.kubesim.engine.node.streaming;

import dev.kubesim.engine.text.Bytes;

/**
 * What has come from the Pod on one connection of a {@link Tunnels tunnel}.
 *
 * @param isOver whether the connection ends after these bytes
 * @param error why it does, in the container runtime's words; "" for an orderly end
 */
public record TunnelNews(int connection, Bytes bytes, boolean isOver, String error) {}
