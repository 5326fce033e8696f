package dev.kubesim.engine.controller.autoscaling;

/** A metric cannot be read. The message is Kubernetes' own. */
final class MetricUnavailable extends Exception {
    MetricUnavailable(String message) {
        super(message, null, false, false);
    }
}
