package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** The periods that a simulation may change, with Kubernetes 1.34's defaults. */
public enum TimerSetting {
    /** A quarter of the kubelet's nodeLeaseDurationSeconds. */
    NODE_LEASE_RENEW("nodeLeaseRenewSeconds", 10),
    /** kube-controller-manager --node-monitor-grace-period. */
    NODE_MONITOR_GRACE("nodeMonitorGraceSeconds", 50),
    /** kube-controller-manager --node-monitor-period. */
    NODE_MONITOR_PERIOD("nodeMonitorPeriodSeconds", 5),
    /** kube-apiserver --default-not-ready-toleration-seconds and --default-unreachable-toleration-seconds. */
    DEFAULT_TOLERATION("defaultTolerationSeconds", 300),
    /** kube-apiserver --event-ttl. */
    EVENT_TTL("eventTtlSeconds", 3600),
    /** The kubelet's first back-off, for restarts and pulls. */
    BACK_OFF_INITIAL("backOffInitialSeconds", 10),
    /** The kubelet's longest back-off. */
    BACK_OFF_MAX("backOffMaxSeconds", 300),
    /** The kubelet's syncFrequency, which bounds how late a mounted ConfigMap or Secret is. */
    KUBELET_SYNC("kubeletSyncSeconds", 60),
    /** metrics-server --metric-resolution, as its manifests set it. */
    METRICS_RESOLUTION("metricsResolutionSeconds", 15),
    /** kube-controller-manager --horizontal-pod-autoscaler-sync-period. */
    HPA_SYNC("hpaSyncSeconds", 15),
    /** kube-controller-manager --horizontal-pod-autoscaler-downscale-stabilization. */
    HPA_DOWNSCALE_STABILIZATION("hpaDownscaleStabilizationSeconds", 300),
    /** kube-scheduler --pod-max-in-unschedulable-pods-duration. */
    UNSCHEDULABLE_RETRY("unschedulableRetrySeconds", 300);

    private static final int MAX_SECONDS = 86_400;

    private final String key;
    private final int defaultSeconds;

    TimerSetting(String key, int defaultSeconds) {
        this.key = key;
        this.defaultSeconds = defaultSeconds;
    }

    public String key() {
        return key;
    }

    public int defaultSeconds() {
        return defaultSeconds;
    }

    static void check(String key, int seconds) {
        List<String> keys = Stream.of(values()).map(TimerSetting::key).toList();
        if (!keys.contains(key)) {
            throw new BadInputException("timers." + key + ": unknown timer; the timers are " + String.join(", ", keys));
        }
        if (seconds < 1 || seconds > MAX_SECONDS) {
            throw new BadInputException(
                    "timers." + key + ": must be between 1 and " + MAX_SECONDS + ", not " + seconds);
        }
    }
}
