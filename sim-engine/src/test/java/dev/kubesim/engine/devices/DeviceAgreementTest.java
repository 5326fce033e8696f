package dev.kubesim.engine.devices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.kubesim.engine.cluster.SchedulingBench;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ResourceClaim;
import dev.kubesim.engine.model.ResourceSlice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Replays the random sets that tools/record_device_sets.py put to Kubernetes 1.34.3. It picks among equal solutions at
 * random, so each round starts from its allocations, not from ours. The bench checks the invariants throughout.
 */
final class DeviceAgreementTest {
    private static final String SHARING = "DRA_PARTITIONABLE_DEVICES DRA_CONSUMABLE_CAPACITY";

    @ParameterizedTest
    @CsvSource({
        "reference-sets, 300, " + SHARING,
        "wide-sets, 300, " + SHARING + " DRA_DEVICE_BINDING_CONDITIONS",
        "exclusive-sets, 100, DRA_PARTITIONABLE_DEVICES"
    })
    void weAllocateWhatKubernetesDoes(String recording, int size, String gateNames) throws IOException {
        FeatureGate[] gates = Splitter.on(' ')
                .splitToStream(gateNames)
                .map(FeatureGate::valueOf)
                .toArray(FeatureGate[]::new);
        List<JsonObject> sets = read(recording);
        assertThat(sets).hasSize(size);
        assertThat(sets.stream()
                        .flatMap(set -> disagreements(set, gates).stream())
                        .toList())
                .isEmpty();
    }

    private static List<JsonObject> read(String recording) throws IOException {
        try (InputStream in = new GZIPInputStream(
                requireNonNull(DeviceAgreementTest.class.getResourceAsStream("/devices/" + recording + ".jsonl.gz")))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> JsonText.parse(line).asObject())
                    .toList();
        }
    }

    private static List<String> disagreements(JsonObject set, FeatureGate[] gates) {
        SchedulingBench bench = new SchedulingBench(1, gates).withNodes(3);
        bench.change(
                Kinds.NAMESPACE,
                "default",
                namespace -> namespace.update(
                        "metadata",
                        metadata ->
                                metadata.with("labels", JsonObject.of("resource.kubernetes.io/admin-access", "true"))));
        bench.create(set.object("class"));
        List<ResourceSlice> slices = set.array("slices").view(ResourceSlice::new);
        slices.forEach(slice -> bench.create(slice.json()));
        List<String> disagreements = new ArrayList<>();
        for (JsonObject round : set.objects("rounds")) {
            List<ResourceClaim> theirs = round.array("claims").view(ResourceClaim::new);
            theirs.forEach(claim -> bench.create(claim.json()));
            JsonObject verdict = round.object("verdict");
            String name = bench.create(preferring(verdict.string("node"), round.object("pod")))
                    .name();
            bench.run(1);
            List<ResourceClaim> ours = theirs.stream()
                    .map(claim -> bench.get(ResourceClaim.KIND, claim.name()))
                    .toList();
            boolean whole = hasOneAnswer(slices, verdict);
            if (!answer(ours, whole).equals(answer(theirs, whole))) {
                disagreements.add(name + ": " + answer(ours, whole) + ", not " + answer(theirs, whole) + verdict);
            } else if (whole
                    && verdict.has("reason")
                    && !verdict.string("reason").equals(reason(bench.pod(name)))) {
                disagreements.add(name + ": " + bench.whyPending(name) + ", not " + verdict);
            }
            assertThat(ours).allMatch(claim -> breaksConstraint(claim, slices) == isFlagged(claim, bench));
            bench.removePod(name);
            bench.run(1);
            theirs.forEach(claim -> bench.api()
                    .updateStatus(
                            ResourceClaim.KIND,
                            bench.get(ResourceClaim.KIND, claim.name()),
                            claim.status().without("reservedFor")));
        }
        return disagreements;
    }

    /** Kubernetes breaks ties between nodes at random. A preference settles ours alike, and filters out no node. */
    private static JsonObject preferring(String node, JsonObject pod) {
        return node.isEmpty()
                ? pod
                : pod.update("spec", spec -> spec.withAll(SchedulingBench.yaml("""
                affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100,
                  preference: {matchFields: [{key: metadata.name, operator: In, values: [%s]}]}}]}}
                """.replace("%s", node))));
    }

    /** One slice has one order of search on a node, so there the whole allocation must be the same. */
    private static boolean hasOneAnswer(List<ResourceSlice> slices, JsonObject verdict) {
        return slices.size() == 1
                && (!verdict.isEmpty() || !slices.get(0).spec().has("perDeviceNodeSelection"));
    }

    private static List<?> answer(List<ResourceClaim> claims, boolean whole) {
        return claims.stream()
                .map(claim -> whole ? withoutWhatVaries(claim) : claim.isAllocated())
                .toList();
    }

    private static String reason(Pod pod) {
        return pod.status().objects("conditions").get(0).string("reason");
    }

    private static boolean isFlagged(ResourceClaim claim, SchedulingBench bench) {
        return bench.eventsAbout(claim.name()).stream().anyMatch(event -> event.contains("distinctAttribute forbids"));
    }

    private static JsonObject withoutWhatVaries(ResourceClaim claim) {
        return claim.allocation()
                .without("allocationTimestamp")
                .updateIfPresent(
                        "devices", devices -> devices.updateEach("results", result -> result.without("shareID")));
    }

    private static boolean breaksConstraint(ResourceClaim claim, List<ResourceSlice> slices) {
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
