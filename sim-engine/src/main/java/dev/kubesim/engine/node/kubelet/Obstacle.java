package dev.kubesim.engine.node.kubelet;

/** Why something does not run, in Kubernetes' words. The one value both holds it back and is shown. */
public record Obstacle(String reason, String message) {}
