package dev.kubesim.engine.controller.autoscaling;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.MetricSpec;
import dev.kubesim.engine.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The replicas that one metric asks for: {@code ceil(pods × value ÷ target)}, unless the ratio is within the tolerance.
 *
 * <p>Pods without a usable metric damp the change. Going up they count as idle; going down, missing ones count as fully
 * used. Take a target of 50%, two Pods at 90% and two still starting: the ratio is 1.8, but with the two at 0% it is
 * 0.9, which points the other way, so nothing changes.
 *
 * @param status the entry of {@code status.currentMetrics}
 * @param steps the working, in sentences
 */
record Proposal(MetricSpec metric, int replicas, JsonObject status, List<String> steps, JsonObject numbers) {
    /** --horizontal-pod-autoscaler-tolerance. */
    private static final double TOLERANCE = 0.1;

    static Proposal of(MetricSpec metric, Reading reading, int current) throws MetricUnavailable {
        long value = valueOf(metric, reading, reading.usage());
        double ratio = (double) value / (double) metric.target();
        List<String> steps = new ArrayList<>();
        steps.add(metric.resource() + " is " + shown(metric, value) + " over "
                + PodControl.count(reading.usage().size()) + " against a target of " + shown(metric, metric.target())
                + ": a ratio of " + rounded(ratio));
        Map<String, Long> assumed = withAssumptions(metric, reading, ratio);
        double damped = ratio;
        if (assumed.size() > reading.usage().size()) {
            damped = (double) valueOf(metric, reading, assumed) / (double) metric.target();
            steps.add("counting "
                    + PodControl.count(assumed.size() - reading.usage().size()) + " without metrics as "
                    + (ratio > 1 ? "idle" : "fully used") + ", the ratio is " + rounded(damped));
        }
        int replicas = (int) Math.ceil(damped * assumed.size());
        if (damped >= 1 - TOLERANCE && damped <= 1 + TOLERANCE) {
            steps.add("that is within the tolerance of " + TOLERANCE + ", so it stays at " + current);
            replicas = current;
        } else if (assumed.size() > reading.usage().size()
                && ((ratio > 1) != (damped > 1) || (damped > 1 ? replicas < current : replicas > current))) {
            steps.add("that points the other way, so it stays at " + current);
            replicas = current;
        } else {
            steps.add("ceil(" + assumed.size() + " × " + rounded(damped) + ") = " + replicas);
        }
        JsonObject numbers = JsonObject.of("metric", metric.description(), "current", shown(metric, value))
                .with("target", shown(metric, metric.target()))
                .with("ratio", rounded(ratio))
                .with("dampedRatio", rounded(damped))
                .with("readyPods", reading.usage().size())
                .with("unreadyPods", reading.unready().size())
                .with("missingPods", reading.missing().size())
                .with("replicas", replicas);
        return new Proposal(metric, replicas, statusOf(metric, reading, value), steps, numbers);
    }

    private static Map<String, Long> withAssumptions(MetricSpec metric, Reading reading, double ratio) {
        Map<String, Long> assumed = new TreeMap<>(reading.usage());
        if (ratio > 1) {
            Iterables.concat(reading.missing(), reading.unready()).forEach(pod -> assumed.put(pod, 0L));
        } else if (ratio < 1) {
            for (String pod : reading.missing()) {
                long request = reading.requests().getOrDefault(pod, 0L);
                assumed.put(
                        pod, metric.isUtilization() ? request * Math.max(100, metric.target()) / 100 : metric.target());
            }
        }
        return assumed;
    }

    /** Kubernetes cuts a utilization down to a whole percentage before it divides by the target. */
    private static long valueOf(MetricSpec metric, Reading reading, Map<String, Long> usage) throws MetricUnavailable {
        if (!metric.isUtilization()) {
            return sum(usage.values().stream()) / usage.size();
        }
        long requested =
                sum(usage.keySet().stream().map(pod -> reading.requests().getOrDefault(pod, 0L)));
        if (requested == 0) {
            throw new MetricUnavailable("no metrics returned matched known pods");
        }
        return LongMath.saturatedMultiply(sum(usage.values().stream()), 100) / requested;
    }

    private static long sum(Stream<Long> values) {
        return values.reduce(0L, LongMath::saturatedAdd);
    }

    private static JsonObject statusOf(MetricSpec metric, Reading reading, long value) {
        long average = sum(reading.usage().values().stream()) / reading.usage().size();
        JsonObject current = JsonObject.of(
                        "averageValue", Quantity.ofMillis(average).toString())
                .with("averageUtilization", metric.isUtilization() ? Ints.saturatedCast(value) : null);
        return JsonObject.of(
                "type",
                metric.type(),
                metric.field(),
                metric.source().without("target").with("current", current));
    }

    private static String shown(MetricSpec metric, long value) {
        return metric.isUtilization() ? value + "%" : Quantity.ofMillis(value).toString();
    }

    private static double rounded(double ratio) {
        return Math.rint(ratio * 1000) / 1000;
    }
}
