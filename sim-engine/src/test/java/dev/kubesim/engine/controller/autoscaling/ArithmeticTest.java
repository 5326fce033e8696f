package dev.kubesim.engine.controller.autoscaling;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.HorizontalPodAutoscaler;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.MetricSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ArithmeticTest {
    private static final long NOW = 1_000_000;
    private static final long WINDOW = 300_000;
    private static final MetricSpec HALF_OF_CPU = new MetricSpec(json("""
            {"type": "Resource", "resource": {"name": "cpu", "target": {"averageUtilization": 50}}}"""));

    /** Each Pod requests 100m, so its use in millicores is its percentage. */
    @ParameterizedTest
    @CsvSource({
        "'100 100', 0, 0, 4",
        "'76 76 76', 0, 0, 5",
        "'55 55', 0, 0, 2",
        "'56 56', 0, 0, 3",
        "'45 45 45 45 45 45 45 45 45 45', 0, 0, 10",
        "'44 44 44 44 44 44 44 44 44 44', 0, 0, 9",
        "'90 90', 2, 0, 4",
        "'60 60', 2, 0, 4",
        "'200 200', 1, 0, 8",
        "'10 10 10', 1, 0, 1",
        "'10 10 10', 0, 1, 3",
        "'30 30', 0, 2, 4",
        "'0 0', 0, 0, 0"
    })
    void proposesReplicas(String usage, int unready, int missing, int expected) throws MetricUnavailable {
        Map<String, Long> used = new TreeMap<>();
        Splitter.on(' ').split(usage).forEach(value -> used.put("ready-" + used.size(), Long.parseLong(value)));
        Reading reading = new Reading(used, new TreeMap<>(), names("unready", unready), names("missing", missing));
        Iterables.concat(used.keySet(), reading.unready(), reading.missing())
                .forEach(pod -> reading.requests().put(pod, 100L));
        assertThat(Proposal.of(HALF_OF_CPU, reading, reading.requests().size()).replicas())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 9, 4, ScaleUpLimit",
        "3, 9, 6, ScaleUpLimit",
        "12, 50, 20, TooManyReplicas",
        "5, 0, 2, TooFewReplicas"
    })
    void limitsWithoutBehavior(int current, int recommended, int expected, String reason) {
        Normalization result = Normalization.of(autoscaler("{}"), new History(), current, recommended, NOW, WINDOW);
        assertThat(result.replicas()).isEqualTo(expected);
        assertThat(result.limit().reason()).isEqualTo(reason);
    }

    @ParameterizedTest
    @CsvSource({"Max, 1, 5", "Max, 6, 12", "Min, 1, 2", "Min, 6, 10", "Disabled, 3, 3"})
    void limitsWithBehavior(String select, int current, int expected) {
        HorizontalPodAutoscaler autoscaler = autoscaler("""
                {"scaleUp": {"selectPolicy": "SELECT", "policies": [
                  {"type": "Pods", "value": 4, "periodSeconds": 15},
                  {"type": "Percent", "value": 100, "periodSeconds": 15}]}}""".replace("SELECT", select));
        assertThat(Normalization.of(autoscaler, new History(), current, 19, NOW, WINDOW)
                        .replicas())
                .isEqualTo(expected);
    }

    @Test
    void countsAPolicyFromTheStartOfItsPeriod() {
        HorizontalPodAutoscaler autoscaler = autoscaler("""
                {"scaleDown": {"stabilizationWindowSeconds": 0,
                  "policies": [{"type": "Pods", "value": 3, "periodSeconds": 60}]}}""");
        History history = new History();
        history.noteChange(NOW, -2);
        assertThat(Normalization.of(autoscaler, history, 10, 2, NOW + 45_000, WINDOW)
                        .replicas())
                .isEqualTo(9);
        assertThat(Normalization.of(autoscaler, history, 10, 2, NOW + 60_000, WINDOW)
                        .replicas())
                .isEqualTo(7);
    }

    @Test
    void holdsTheHighestRecommendationForTheWindow() {
        History history = new History();
        history.noteStart(NOW, 8);
        assertThat(Normalization.of(autoscaler("{}"), history, 8, 3, NOW + 285_000, WINDOW)
                        .replicas())
                .isEqualTo(8);
        assertThat(Normalization.of(autoscaler("{}"), history, 8, 2, NOW + 315_000, WINDOW)
                        .replicas())
                .isEqualTo(3);
    }

    private static HorizontalPodAutoscaler autoscaler(String behavior) {
        return new HorizontalPodAutoscaler(
                JsonObject.of("spec", JsonObject.of("minReplicas", 2, "maxReplicas", 20, "behavior", json(behavior))));
    }

    private static List<String> names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(index -> prefix + "-" + index).toList();
    }

    private static JsonObject json(String text) {
        return JsonText.parse(text).asObject();
    }
}
