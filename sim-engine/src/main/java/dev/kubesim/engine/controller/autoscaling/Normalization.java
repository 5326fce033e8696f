package dev.kubesim.engine.controller.autoscaling;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.HorizontalPodAutoscaler;
import dev.kubesim.engine.model.JsonObject;
import java.util.stream.LongStream;

/**
 * Turns a recommendation into the size to scale to: first steadied by the recent ones, then held to the allowed rate and range.
 *
 * @param steadiness the AbleToScale condition
 * @param limit the ScalingLimited condition
 */
record Normalization(int stabilized, int replicas, Condition steadiness, Condition limit) {
    static Normalization of(
            HorizontalPodAutoscaler autoscaler,
            History history,
            int current,
            int recommended,
            long nowMillis,
            long defaultWindowMillis) {
        long upMillis = autoscaler.rules(true).integer("stabilizationWindowSeconds") * 1000L;
        long downMillis =
                autoscaler.rules(false).longInteger("stabilizationWindowSeconds", defaultWindowMillis / 1000) * 1000;
        history.recommend(nowMillis, recommended, Math.max(upMillis, downMillis));
        int highest = history.recommendedAfter(nowMillis - downMillis).reduce(recommended, Math::max);
        int lowest = history.recommendedAfter(nowMillis - upMillis).reduce(recommended, Math::min);
        int stabilized = autoscaler.hasBehavior() ? Ints.constrainToRange(current, lowest, highest) : highest;
        long ceiling = autoscaler.hasBehavior()
                ? Math.max(current, rateLimit(autoscaler.rules(true), true, history, current, nowMillis))
                : Math.max(2L * current, 4);
        long floor = autoscaler.hasBehavior()
                ? Math.min(current, rateLimit(autoscaler.rules(false), false, history, current, nowMillis))
                : 0;
        int replicas = (int) Math.min(
                Math.min(ceiling, autoscaler.maxReplicas()),
                Math.max(stabilized, Math.max(floor, autoscaler.minReplicas())));
        return new Normalization(
                stabilized, replicas, steadiness(recommended, stabilized), limit(autoscaler, stabilized, replicas));
    }

    /** Each policy counts from the size at the start of its period. By default the boldest one wins. */
    private static long rateLimit(JsonObject rules, boolean up, History history, int current, long nowMillis) {
        String select = rules.string("selectPolicy");
        LongStream limits = rules.objects("policies").stream().mapToLong(policy -> {
            long start = (long) current - history.netChangeAfter(nowMillis - policy.integer("periodSeconds") * 1000L);
            long change = up ? policy.integer("value") : -policy.integer("value");
            if (policy.string("type").equals("Pods")) {
                return start + change;
            }
            double scaled = (double) start * (1 + (double) change / 100);
            return (long) (up ? Math.ceil(scaled) : scaled);
        });
        return select.equals("Disabled")
                ? current
                : (up != select.equals("Min") ? limits.max() : limits.min()).orElse(current);
    }

    private static Condition steadiness(int recommended, int stabilized) {
        if (stabilized == recommended) {
            return Condition.of("AbleToScale", true, "ReadyForNewScale", "recommended size matches current size");
        }
        boolean heldUp = stabilized > recommended;
        return Condition.of(
                "AbleToScale",
                true,
                heldUp ? "ScaleDownStabilized" : "ScaleUpStabilized",
                "recent recommendations were " + (heldUp ? "higher" : "lower") + " than current one, applying the "
                        + (heldUp ? "highest" : "lowest") + " recent recommendation");
    }

    private static Condition limit(HorizontalPodAutoscaler autoscaler, int stabilized, int replicas) {
        if (stabilized > replicas) {
            return replicas == autoscaler.maxReplicas()
                    ? limited("TooManyReplicas", "more than the maximum replica count")
                    : limited("ScaleUpLimit", "increasing faster than the maximum scale rate");
        } else if (stabilized < replicas) {
            return replicas == autoscaler.minReplicas()
                    ? limited("TooFewReplicas", "less than the minimum replica count")
                    : limited("ScaleDownLimit", "decreasing faster than the maximum scale rate");
        }
        return Condition.of(
                "ScalingLimited", false, "DesiredWithinRange", "the desired count is within the acceptable range");
    }

    private static Condition limited(String reason, String how) {
        return Condition.of("ScalingLimited", true, reason, "the desired replica count is " + how);
    }
}
