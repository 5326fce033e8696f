package dev.kubesim.engine.devices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.SchedulingBench;
import dev.kubesim.engine.devices.inventory.Claim;
import dev.kubesim.engine.devices.inventory.Slice;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/**
 * Replays the random sets that tools/record_device_sets.py put to Kubernetes 1.34.3. It picks among equal solutions at
 * random, so each round starts from its allocations, not from ours.
 */
final class DeviceAgreementTest {
    private enum Outcome {
        BOTH_ALLOCATE,
        BOTH_REFUSE,
        /** We differ, and its allocation has equal values where the claim demands distinct ones. */
        KUBERNETES_BREAKS_DISTINCT_ATTRIBUTE,
        /** It refuses a claim with a constraint among devices with shared counters, which we allocate. */
        KUBERNETES_MISSES_A_SOLUTION,
        UNEXPLAINED
    }

    @Test
    void weAllocateWhatKubernetesDoesWhereItKeepsItsOwnRules() throws IOException {
        SortedMap<Outcome, List<String>> pods = new TreeMap<>();
        try (InputStream in = new GZIPInputStream(
                requireNonNull(getClass().getResourceAsStream("/devices/reference-sets.jsonl.gz")))) {
            new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .forEach(line -> replay(
                            JsonText.parse(line).asObject(),
                            (pod, outcome) -> pods.computeIfAbsent(outcome, unused -> new ArrayList<>())
                                    .add(pod)));
        }
        assertThat(pods.get(Outcome.UNEXPLAINED)).isNull();
        assertThat(pods.get(Outcome.BOTH_ALLOCATE)).hasSize(663);
        assertThat(pods.get(Outcome.BOTH_REFUSE)).hasSize(213);
        assertThat(pods.get(Outcome.KUBERNETES_BREAKS_DISTINCT_ATTRIBUTE)).hasSize(22);
        assertThat(pods.get(Outcome.KUBERNETES_MISSES_A_SOLUTION)).containsExactly("set-125-1", "set-129-2");
    }

    private static void replay(JsonObject set, BiConsumer<String, Outcome> outcomes) {
        SchedulingBench bench = new SchedulingBench(
                        1, FeatureGate.DRA_CONSUMABLE_CAPACITY, FeatureGate.DRA_PARTITIONABLE_DEVICES)
                .withNodes(3);
        bench.change(
                Kinds.NAMESPACE,
                "default",
                namespace -> namespace.update(
                        "metadata",
                        metadata ->
                                metadata.with("labels", JsonObject.of("resource.kubernetes.io/admin-access", "true"))));
        bench.create(set.object("class"));
        List<Slice> slices = set.array("slices").view(Slice::new);
        slices.forEach(slice -> bench.create(slice.json()));
        for (JsonObject round : set.objects("rounds")) {
            List<Claim> theirs = round.array("claims").view(Claim::new);
            theirs.forEach(claim -> bench.create(claim.json()));
            Resource pod = bench.create(round.object("pod"));
            bench.run(1);
            List<Claim> ours = theirs.stream()
                    .map(claim -> bench.get(Claim.KIND, claim.name()))
                    .toList();
            assertThat(ours).noneMatch(claim -> breaksConstraint(claim, slices));
            outcomes.accept(pod.name(), compare(ours, theirs, slices));
            bench.removePod(pod.name());
            bench.run(1);
            theirs.forEach(claim -> bench.api()
                    .updateStatus(
                            Claim.KIND,
                            bench.get(Claim.KIND, claim.name()),
                            claim.status().without("reservedFor")));
        }
    }

    private static Outcome compare(List<Claim> ours, List<Claim> theirs, List<Slice> slices) {
        // With one slice there is one order in which to search, so the whole allocation must be the same.
        boolean ordered = slices.size() == 1 && !slices.get(0).spec().has("perDeviceNodeSelection");
        Function<List<Claim>, List<?>> result = claims -> claims.stream()
                .map(claim -> ordered ? withoutShareIds(claim) : claim.isAllocated())
                .toList();
        if (result.apply(ours).equals(result.apply(theirs))) {
            return ours.get(0).isAllocated() ? Outcome.BOTH_ALLOCATE : Outcome.BOTH_REFUSE;
        } else if (theirs.stream().anyMatch(claim -> breaksConstraint(claim, slices))) {
            return Outcome.KUBERNETES_BREAKS_DISTINCT_ATTRIBUTE;
        }
        boolean constrainedCounters =
                theirs.stream().anyMatch(claim -> claim.devices().has("constraints"))
                        && slices.stream().anyMatch(slice -> slice.spec().has("sharedCounters"));
        return constrainedCounters && !theirs.get(0).isAllocated()
                ? Outcome.KUBERNETES_MISSES_A_SOLUTION
                : Outcome.UNEXPLAINED;
    }

    private static JsonObject withoutShareIds(Claim claim) {
        return claim.allocation()
                .updateIfPresent(
                        "devices", devices -> devices.updateEach("results", result -> result.without("shareID")));
    }

    private static boolean breaksConstraint(Claim claim, List<Slice> slices) {
        return claim.devices().objects("constraints").stream().anyMatch(constraint -> {
            List<String> requests = constraint.strings("requests");
            List<Json> values = claim.holdings().stream()
                    .filter(holding -> requests.isEmpty() || requests.stream().anyMatch(holding.request()::startsWith))
                    .flatMap(holding -> slices.stream()
                            .flatMap(slice -> slice.devices().stream())
                            .filter(device -> device.id().equals(holding.device())))
                    .map(device -> device.attribute(
                            constraint.string("matchAttribute", constraint.string("distinctAttribute"))))
                    .toList();
            long different = values.stream().distinct().count();
            return constraint.has("matchAttribute") ? different > 1 : different < values.size();
        });
    }
}
