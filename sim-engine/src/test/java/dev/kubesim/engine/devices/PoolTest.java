package dev.kubesim.engine.devices;

import static dev.kubesim.engine.cluster.SchedulingBench.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ResourceSlice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PoolTest {
    private static final String SHARED =
            "deviceCount: 1, targetNodes: [node-1], capacities: {memory: 8192Mi}, sharing: {memory: {default: 2Gi, validRange: {min: 2Gi, step: 2Gi}}}";

    private static void addPool(DeviceBench bench, String name, String spec) {
        bench.cluster.create(Devices.POOL
                .newObject(new ObjectKey("default", name))
                .with("spec", yaml("{driverName: a.example, " + spec + "}")));
        bench.cluster.settle(1);
    }

    private static JsonObject status(DeviceBench bench) {
        return bench.cluster.get(Devices.POOL, "pool").status();
    }

    @Test
    void publishesASliceForEachNodeThatExists() {
        DeviceBench bench = new DeviceBench();
        addPool(
                bench,
                "pool",
                "deviceCount: 2, deviceType: gpu, targetNodes: [node-2, late], attributes: {rev: '1'}, typedAttributes: {numa: {int: 1}}");
        assertThat(bench.cluster
                        .get(ResourceSlice.KIND, "pool-node-2")
                        .devices()
                        .get(1)
                        .json())
                .isEqualTo(
                        yaml(
                                "{name: pool-node-2-1, attributes: {type: {string: gpu}, rev: {string: '1'}, numa: {int: 1}}}"));
        bench.use("claim", "");
        assertThat(status(bench))
                .isEqualTo(
                        yaml(
                                "{observedGeneration: 1, health: healthy, nodeCount: 1, deviceCount: 2, allocatedCount: 1, availableCount: 1, unknownNodes: [late]}"));

        bench.cluster.addNode("late", JsonObject.EMPTY, JsonObject.EMPTY, yaml("pods: 10"));
        bench.use("all", "allocationMode: All");
        assertThat(bench.devicesOf("all")).containsExactly("pool-late-0", "pool-late-1");
        bench.cluster.api().delete(Devices.POOL, bench.cluster.get(Devices.POOL, "pool"));
        bench.cluster.settle(1);
        assertThat(bench.cluster.api().list(ResourceSlice.KIND)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"unhealthy, 2, 2", "capacity-exhausted, 2, 0", "disappear, 0, 0"})
    void nothingIsAllocatedUntilAFaultIsHealed(String mode, int slices, int devices) {
        DeviceBench bench = new DeviceBench();
        addPool(bench, "pool", "deviceCount: 1");
        bench.cluster.devices().overrideHealth(new ObjectKey("default", "pool"), mode);
        bench.use("claim", "");
        assertThat(bench.cluster.api().list(ResourceSlice.KIND)).hasSize(slices);
        assertThat(bench.cluster.devices().summary()).hasSize(devices);
        assertThat(bench.claim("claim").isAllocated()).isFalse();
        bench.cluster.devices().overrideHealth(new ObjectKey("default", "pool"), null);
        bench.cluster.settle(1);
        assertThat(bench.cluster.pod("claim").isBound()).isTrue();
    }

    @Test
    void sharesAreRoundedUpAndAddUp() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_CONSUMABLE_CAPACITY);
        addPool(bench, "pool", SHARED);
        bench.use("five", "capacity: {requests: {memory: 5Gi}}");
        bench.use("three", "capacity: {requests: {memory: 3Gi}}");
        bench.use("default", "");
        assertThat(bench.cluster.devices().summary().get(0).objects("holders"))
                .containsExactly(
                        yaml("{namespace: default, claim: default, pods: [default], consumedCapacity: {memory: 2Gi}}"),
                        yaml("{namespace: default, claim: five, pods: [five], consumedCapacity: {memory: 6Gi}}"));
        assertThat(bench.refusal("three")).endsWith("it has 0 of memory left, and the request takes 4Gi");
        assertThat(bench.cluster.get(ResourceSlice.KIND, "pool-node-1").poolGeneration())
                .isEqualTo(1);
    }

    @Test
    void sharesGoOnToTheNextDeviceOfAPool() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_CONSUMABLE_CAPACITY);
        addPool(bench, "pool", SHARED.replace("deviceCount: 1", "deviceCount: 2"));
        bench.use("first", "capacity: {requests: {memory: 8Gi}}");
        bench.use("second", "capacity: {requests: {memory: 8Gi}}");
        assertThat(bench.devicesOf("second")).containsExactly("pool-node-1-1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deviceCount: 1, health: disappear          | its mode is disappear
            deviceCount: 1, health: capacity-exhausted | its mode is capacity-exhausted
            deviceCount: 0                             | its deviceCount is 0
            deviceCount: 1, targetNodes: [b, a]        | none of its target nodes exists: a, b
            deviceCount: 1, sharing: {memory: {}}      | spec.sharing needs the feature gate DRAConsumableCapacity
            """)
    void aPendingPodLearnsWhyAPoolIsEmpty(String spec, String why) {
        DeviceBench bench = new DeviceBench();
        addPool(bench, "pool", spec);
        bench.use("claim", "");
        assertThat(bench.refusal("claim")).startsWith("the pool default/pool publishes no devices: " + why);
    }

    @Test
    void aShareablePoolNamesTheGateThatItNeeds() {
        DeviceBench bench = new DeviceBench();
        addPool(bench, "pool", SHARED);
        assertThat(status(bench).string("message"))
                .startsWith("spec.sharing needs the feature gate DRAConsumableCapacity");
        assertThat(bench.cluster.api().list(ResourceSlice.KIND)).isEmpty();
    }

    @Test
    void aFaultyObjectDoesNotSpoilThePoolThatItShares() {
        DeviceBench bench = new DeviceBench();
        addPool(bench, "pool", "deviceCount: 1, attributes: {not-an-identifier: x}");
        addPool(bench, "sound", "deviceCount: 1, poolName: pool, targetNodes: [node-1]");
        addPool(bench, "twin", "deviceCount: 1, poolName: pool, targetNodes: [node-1]");
        assertThat(status(bench).string("message")).contains("attributes[not-an-identifier]: Invalid value");
        bench.use("all", "allocationMode: All");
        assertThat(bench.devicesOf("all")).containsExactly("sound-node-1-0", "twin-node-1-0");
    }

    @Test
    void aNodeWhoseDriversFailPreparesNothing() {
        DeviceBench bench = new DeviceBench();
        addPool(bench, "pool", "deviceCount: 1, targetNodes: [node-1]");
        bench.use("claim", "");
        Pod pod = bench.cluster.pod("claim");
        assertThat(bench.cluster
                        .devices()
                        .prepare(pod)
                        .nodeFiles()
                        .string("/var/run/cdi/a.example-device_"
                                + bench.claim("claim").uid() + ".json"))
                .contains("DRA_DEVICE_POOL_NODE_1_0=a.example/pool/pool-node-1-0");
        bench.cluster.devices().setDriversFailing("node-1", true);
        bench.cluster.settle(1);
        assertThat(bench.cluster.devices().prepare(pod).problem()).endsWith("DRA driver a.example is not registered");
    }
}
