package dev.kubesim.engine.controller.autoscaling;

import com.google.common.math.LongMath;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.MetricSpec;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * One metric, read across a workload's Pods. Values are in thousandths of a core or of a byte.
 *
 * @param usage of the Pods that count, by name
 * @param requests of all Pods, by name; empty unless the target is a utilization
 * @param unready Pods whose use says nothing yet, since they are starting
 * @param missing Pods that should have metrics and have none
 */
record Reading(Map<String, Long> usage, Map<String, Long> requests, List<String> unready, List<String> missing) {
    /** --horizontal-pod-autoscaler-cpu-initialization-period. */
    private static final long CPU_INITIALIZATION_MILLIS = 300_000;

    /** --horizontal-pod-autoscaler-initial-readiness-delay. */
    private static final long INITIAL_READINESS_MILLIS = 30_000;

    static Reading of(MetricSpec metric, List<Pod> pods, ResourceMetrics metrics, long nowMillis)
            throws MetricUnavailable {
        Reading reading = new Reading(new TreeMap<>(), new TreeMap<>(), new ArrayList<>(), new ArrayList<>());
        boolean anyMetrics = false;
        for (Pod pod : pods) {
            Optional<ResourceMetrics.Sample> sample = metrics.latest(pod);
            OptionalLong used = sample.map(found -> usedIn(found, metric)).orElse(OptionalLong.empty());
            anyMetrics |= used.isPresent();
            if (pod.isTerminating() || pod.phase().equals("Failed")) {
                continue;
            }
            if (pod.phase().equals("Pending")) {
                reading.unready.add(pod.name());
            } else if (used.isEmpty()) {
                reading.missing.add(pod.name());
            } else if (metric.resource().equals("cpu") && isStarting(pod, sample.orElseThrow(), nowMillis)) {
                reading.unready.add(pod.name());
            } else {
                reading.usage.put(pod.name(), used.getAsLong());
            }
        }
        if (!anyMetrics) {
            throw new MetricUnavailable("unable to get metrics for resource " + metric.resource()
                    + ": no metrics returned from resource metrics API");
        } else if (reading.usage.isEmpty()) {
            throw new MetricUnavailable("did not receive metrics for targeted pods (pods might be unready)");
        }
        for (Pod pod : metric.isUtilization() ? pods : List.<Pod>of()) {
            reading.requests.put(pod.name(), requestOf(pod, metric));
        }
        return reading;
    }

    private static OptionalLong usedIn(ResourceMetrics.Sample sample, MetricSpec metric) {
        boolean cpu = metric.resource().equals("cpu");
        return sample.containers().entrySet().stream()
                .filter(container -> metric.covers(container.getKey())
                        && (cpu || metric.resource().equals("memory")))
                .mapToLong(container -> cpu
                        ? container.getValue().cpuMillis()
                        : container.getValue().memoryBytes() * 1000)
                .reduce(Long::sum);
    }

    /** A young Pod's CPU counts only from a sample taken wholly after it became ready; an old Pod's, if it ever was. */
    private static boolean isStarting(Pod pod, ResourceMetrics.Sample sample, long nowMillis) {
        Optional<Condition> ready = pod.condition("Ready");
        OptionalLong started = pod.status().time("startTime");
        if (ready.isEmpty() || started.isEmpty()) {
            return true;
        }
        long changed = ready.get().lastTransitionMillis();
        return nowMillis < started.getAsLong() + CPU_INITIALIZATION_MILLIS
                ? !pod.isReady() || sample.timestampMillis() < changed + sample.windowMillis()
                : !pod.isReady() && changed < started.getAsLong() + INITIAL_READINESS_MILLIS;
    }

    private static long requestOf(Pod pod, MetricSpec metric) throws MetricUnavailable {
        Json ofWholePod = pod.spec().at("resources", "requests").get(metric.resource());
        if (metric.type().equals("Resource") && !ofWholePod.isNull()) {
            return Quantity.from(ofWholePod).millis();
        }
        long total = 0;
        for (Container container : pod.lastingContainers()) {
            if (metric.covers(container.name())) {
                if (!container.requests().has(metric.resource())) {
                    throw new MetricUnavailable("missing request for " + metric.resource() + " in container "
                            + container.name() + " of Pod " + pod.name());
                }
                total = LongMath.saturatedAdd(
                        total,
                        Quantity.from(container.requests().get(metric.resource()))
                                .millis());
            }
        }
        return total;
    }
}
