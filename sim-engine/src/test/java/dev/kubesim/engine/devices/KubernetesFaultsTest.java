package dev.kubesim.engine.devices;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.Holding;
import org.junit.jupiter.api.Test;

/** Where the lab repeats a fault of Kubernetes 1.34 it says so, and it repeats none that would overcommit a device. */
final class KubernetesFaultsTest {
    private static final String EIGHT = "allowMultipleAllocations: true, capacity: {memory: {value: 8Gi}}";

    private static void addCard(DeviceBench bench, int slots, String devices) {
        bench.slice(
                "card",
                "nodeName: node-1, pool: {name: card, generation: 1, resourceSliceCount: 1},"
                        + " sharedCounters: [{name: card, counters: {slots: {value: '" + slots + "'}}}]",
                devices);
    }

    private static String partition(String name, String more) {
        return "{name: " + name + ", consumesCounters: [{counterSet: card, counters: {slots: {value: '1'}}}], " + more
                + "}";
    }

    @Test
    void equalValuesPassADistinctAttributeWithAWarning() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_CONSUMABLE_CAPACITY);
        bench.slice(
                "p", "{name: a, attributes: {numa: {int: 0}}, " + EIGHT + "}, {name: b, attributes: {numa: {int: 0}}}");
        bench.useDevices("claim", """
                requests: [{name: r, exactly: {deviceClassName: any, count: 2}}],
                constraints: [{distinctAttribute: a.example/numa}]""");
        assertThat(bench.devicesOf("claim")).containsExactly("a", "b");
        assertThat(bench.cluster.eventsAbout("claim"))
                .anyMatch(
                        event -> event.startsWith(
                                "SimulationKubernetesFault: a and b both have a.example/numa 0, which distinctAttribute forbids"));
    }

    @Test
    void aRefusedDeviceStillCountsAgainstItsCounters() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_PARTITIONABLE_DEVICES, FeatureGate.DRA_DEVICE_TAINTS);
        addCard(bench, 1, partition("hot", "taints: [{key: hot, effect: NoSchedule}]") + ", " + partition("cool", ""));
        bench.use("claim", "");
        assertThat(bench.refusal("claim"))
                .endsWith("cool for r: it would fit the shared counter card/slots with 1 of 1, but Kubernetes 1.34"
                        + " also counts 1 for devices that it tried and did not take");
    }

    @Test
    void anAllThatIsNotTheFirstAlternativeIsCutShortWithAWarning() {
        DeviceBench bench = new DeviceBench();
        bench.slice("p", DeviceBench.plainDevices(3));
        String claim = """
                requests: [{name: r, firstAvailable: [
                  {name: none, deviceClassName: any, count: COUNT, selectors: [{cel: {expression: 'false'}}]},
                  {name: every, deviceClassName: any, allocationMode: All}]}]""";
        String explanation = "wants all of 3 device(s), but Kubernetes 1.34 takes one and then carries on as r/none";
        bench.useDevices("refused", claim.replace("COUNT", "2"));
        assertThat(bench.refusal("refused")).contains(explanation);
        bench.useDevices("short", claim.replace("COUNT", "1"));
        assertThat(bench.claim("short").holdings()).extracting(Holding::request).containsExactly("r/every");
        assertThat(bench.cluster.eventsAbout("short"))
                .anyMatch(event -> event.startsWith("SimulationKubernetesFault") && event.contains(explanation));
    }

    @Test
    void aFullDeviceBlocksTheOneAfterIt() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_CONSUMABLE_CAPACITY);
        bench.slice("p", "{name: a, " + EIGHT + "}, {name: b, " + EIGHT + "}");
        bench.use("first", "");
        bench.use("second", "");
        assertThat(bench.refusal("second"))
                .endsWith("p/b for r: it would do, but Kubernetes 1.34.3 checks device 1 of a request against device 1"
                        + " of the slice, a, and it has 0 of memory left, and the request takes 8Gi");
    }

    @Test
    void aSharedDeviceKeepsItsCounters() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_CONSUMABLE_CAPACITY, FeatureGate.DRA_PARTITIONABLE_DEVICES);
        addCard(bench, 1, partition("shared", EIGHT) + ", " + partition("whole", "capacity: {memory: {value: 8Gi}}"));
        bench.use("first", "capacity: {requests: {memory: 1Gi}}");
        bench.use("second", "capacity: {requests: {memory: 1Gi}}");
        bench.use("third", "selectors: [{cel: {expression: '!device.allowMultipleAllocations'}}]");
        assertThat(bench.devicesOf("second")).containsExactly("shared");
        assertThat(bench.refusal("third")).endsWith("it would bring the shared counter card/slots to 2 of 1");
    }

    @Test
    void aSelectorThatFailsOnOneSliceMayStillFindAnother() {
        DeviceBench bench = new DeviceBench();
        bench.slice("a", "{name: plain}");
        bench.slice("b", "{name: fast, attributes: {fast: {bool: true}}}");
        bench.use("claim", "selectors: [{cel: {expression: 'device.attributes[\"a.example\"].fast'}}]");
        assertThat(bench.devicesOf("claim")).containsExactly("fast");
    }
}
