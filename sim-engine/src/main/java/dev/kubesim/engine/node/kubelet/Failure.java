package dev.kubesim.engine.node.kubelet;

/**
 * Why a kubelet gave a Pod up: it was refused, evicted or out of time.
 *
 * @param isDisruption whether it was evicted for its node's sake, rather than for a limit of its own
 */
record Failure(Obstacle cause, boolean isDisruption) {}
