package dev.kubesim.engine.devices;

import static dev.kubesim.engine.cluster.SchedulingBench.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.Holding;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.ResourceClaim;
import dev.kubesim.engine.model.ResourceSlice;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class AllocationTest {
    private static final String ATTACHED =
            "{name: d, bindsToNode: true, bindingConditions: [Attached], bindingFailureConditions: [Broken]}";

    @Test
    void saysWhyEachDeviceWasPassedOver() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_DEVICE_TAINTS);
        bench.slice(
                "p",
                "{name: held}, {name: small, attributes: {big: {bool: false}}}, {name: hot, taints: [{key: hot, effect: NoSchedule}]}");
        bench.use("first", "");
        bench.use("second", "selectors: [{cel: {expression: 'device.attributes[\"a.example\"].?big.orValue(true)'}}]");
        assertThat(bench.refusal("second"))
                .contains("a.example/p/held for r: it is allocated to claim default/first")
                .contains("a.example/p/small for r: a selector of claim default/second is false")
                .contains("a.example/p/hot for r: the request does not tolerate its taint hot:NoSchedule");
        bench.use("third", "count: 2, tolerations: [{key: hot, operator: Exists}]");
        assertThat(bench.devicesOf("third")).containsExactly("small", "hot");
    }

    @Test
    void whatCannotBeDecidedStaysPendingWithAWarning() {
        DeviceBench bench = new DeviceBench();
        bench.slice("p", "nodeName: node-1, pool: {name: p, generation: 1, resourceSliceCount: 2}", "{name: d}");
        bench.useDevices("classless", "requests: [{name: r, exactly: {deviceClassName: none}}]");
        bench.use("typo", "selectors: [{cel: {expression: 'device.attributes[\"a.example\"].x'}}]");
        bench.use("all", "allocationMode: All");
        assertThat(bench.cluster.eventsAbout("classless"))
                .contains("SimulationDeviceClassNotFound: request r: device class none does not exist");
        assertThat(bench.cluster.eventsAbout("typo"))
                .contains(
                        "SimulationSelectorError: claim default/typo: selector #0: CEL runtime error: no such key: x");
        assertThat(bench.cluster.eventsAbout("all"))
                .anyMatch(event -> event.startsWith("SimulationUnsupportedRequest: ")
                        && event.endsWith("currently being updated"));
        assertThat(bench.cluster.api().list(ResourceClaim.KIND)).noneMatch(ResourceClaim::isAllocated);

        bench.slice("p2", "nodeName: node-1, pool: {name: p, generation: 1, resourceSliceCount: 2}", "{name: e}");
        bench.cluster.settle(1);
        assertThat(bench.devicesOf("all")).containsExactly("d", "e");
    }

    @Test
    void anEmptyOrOversizedAllFallsThrough() {
        DeviceBench bench = new DeviceBench();
        bench.slice("p", DeviceBench.plainDevices(33));
        bench.useDevices("claim", """
                requests: [{name: r, firstAvailable: [
                  {name: none, deviceClassName: any, allocationMode: All, selectors: [{cel: {expression: 'false'}}]},
                  {name: every, deviceClassName: any, allocationMode: All},
                  {name: one, deviceClassName: any}]}]""");
        assertThat(bench.claim("claim").holdings()).extracting(Holding::request).containsExactly("r/one");
    }

    @Test
    void aHopelessSearchEndsAtItsBudget() {
        DeviceBench bench = new DeviceBench();
        bench.slice("p", DeviceBench.plainDevices(9));
        bench.useDevices(
                "pigeons",
                IntStream.range(0, 10)
                        .mapToObj(index -> "{name: r" + index + ", exactly: {deviceClassName: any}}")
                        .collect(Collectors.joining(", ", "requests: [", "]")));
        assertThat(bench.cluster.eventsAbout("pigeons"))
                .anyMatch(event -> event.startsWith("SimulationUnsupportedRequest")
                        && event.endsWith("gave up after 100000 branches"));
    }

    @Test
    void aSearchAmongManyDevicesEndsSooner() {
        DeviceBench bench = new DeviceBench();
        bench.slice("p", DeviceBench.plainDevices(128));
        bench.useDevices("claim", """
                requests: [{name: r, exactly: {deviceClassName: any, count: 8}}, {name: s, exactly: {deviceClassName: any}}],
                constraints: [{matchAttribute: a.example/none, requests: [s]}]""");
        assertThat(bench.cluster.whyPending("claim")).endsWith("gave up after 2000000 checks of a device");
    }

    @Test
    void countingSettlesARequestForOneDeviceTooMany() {
        DeviceBench bench = new DeviceBench();
        bench.slice("p", DeviceBench.plainDevices(31));
        bench.use("claim", "count: 32");
        assertThat(bench.cluster.whyPending("claim")).contains("2 cannot allocate all claims");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{other: '1'}", "{memory: -1Gi}", "{memory: 9Gi}"})
    void anInconsistentOrOvercommittedShareBlocksItsDevice(String consumed) {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_CONSUMABLE_CAPACITY);
        bench.slice("p", "{name: d, allowMultipleAllocations: true, capacity: {memory: {value: 8Gi}}}");
        Resource forged = bench.cluster.create(ResourceClaim.KIND
                .newObject(new ObjectKey("default", "forged"))
                .with("spec", yaml("devices: {requests: [{name: r, exactly: {deviceClassName: any}}]}")));
        bench.cluster
                .api()
                .updateStatus(
                        ResourceClaim.KIND,
                        forged,
                        yaml(
                                "allocation: {devices: {results: [{request: r, driver: a.example, pool: p, device: d, shareID: "
                                        + forged.uid() + ", consumedCapacity: " + consumed + "}]}}"));
        bench.use("honest", "capacity: {requests: {memory: 1Gi}}");
        assertThat(bench.claim("honest").isAllocated()).isFalse();
        bench.cluster.api().delete(ResourceClaim.KIND, forged);
        bench.cluster.settle(1);
        assertThat(bench.claim("honest").holdings().get(0).consumedCapacity()).isEqualTo(yaml("memory: 1Gi"));
    }

    @Test
    void aNoExecuteTaintEvictsWhenItsTolerationEnds() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_DEVICE_TAINTS);
        bench.slice("p", DeviceBench.plainDevices(3));
        bench.use("at-once", "");
        bench.use("later", "tolerations: [{key: hot, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]");
        bench.use(
                "never",
                "tolerations: [{key: hot, operator: Exists, effect: NoExecute}, {operator: Exists, effect: NoExecute, tolerationSeconds: 1}]");
        bench.cluster.change(
                ResourceSlice.KIND,
                "p",
                slice -> slice.update(
                        "spec",
                        spec -> spec.updateEach(
                                "devices", device -> device.withAll(yaml("taints: [{key: hot, effect: NoExecute}]")))));
        bench.cluster.settle(59);
        assertThat(bench.cluster.api().list(Kinds.POD))
                .filteredOn(Pod::isTerminating)
                .extracting(Pod::name)
                .containsExactly("at-once");
        bench.cluster.settle(2);
        assertThat(bench.cluster.api().list(Kinds.POD))
                .filteredOn(Pod::isTerminating)
                .extracting(Pod::name)
                .containsExactly("at-once", "later");
    }

    @Test
    void aPodIsBoundOnceItsDeviceReportsItsBindingConditions() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_DEVICE_BINDING_CONDITIONS);
        bench.slice("p", "allNodes: true, pool: {name: p, generation: 1, resourceSliceCount: 1}", ATTACHED);
        bench.use("claim", "");
        assertThat(bench.claim("claim").allocation().has("nodeSelector")).isTrue();
        assertThat(bench.cluster.pod("claim").isBound()).isFalse();

        report(bench, "Broken");
        assertThat(bench.cluster.whyPending("claim"))
                .isEqualTo("running PreBind plugin \"DynamicResources\": claim claim failed to bind");
        assertThat(bench.claim("claim").status().has("devices")).isFalse();
        report(bench, "Attached");
        assertThat(bench.cluster.pod("claim").isBound()).isTrue();
    }

    @Test
    void aDeviceThatIsReadyIsPreferredToOneThatMustBeAttached() {
        DeviceBench bench = new DeviceBench(FeatureGate.DRA_DEVICE_BINDING_CONDITIONS);
        bench.slice("a", ATTACHED);
        bench.slice("b", "{name: ready}");
        bench.use("claim", "");
        assertThat(bench.devicesOf("claim")).containsExactly("ready");
    }

    private static void report(DeviceBench bench, String condition) {
        ResourceClaim claim = bench.claim("claim");
        bench.cluster
                .api()
                .updateStatus(
                        ResourceClaim.KIND,
                        claim,
                        claim.status()
                                .withAll(
                                        yaml(
                                                "devices: [{driver: a.example, pool: p, device: d, conditions: [{type: "
                                                        + condition
                                                        + ", status: 'True', reason: Test, lastTransitionTime: '2026-01-01T00:00:00Z'}]}]")));
        bench.cluster.settle(5);
    }

    @Test
    void aFinishedPodReleasesItsDeviceAndItsGeneratedClaim() {
        DeviceBench bench = new DeviceBench();
        bench.slice("p", "{name: d}");
        bench.cluster.create("""
                apiVersion: resource.k8s.io/v1
                kind: ResourceClaimTemplate
                metadata: {name: one}
                spec: {spec: {devices: {requests: [{name: r, exactly: {deviceClassName: any}}]}}}
                """);
        Pod job = bench.cluster.addPod("job", "", "resourceClaims: [{name: c, resourceClaimTemplateName: one}]");
        bench.cluster.settle(1);
        bench.use("next", "");
        assertThat(bench.devicesOf("next")).isEmpty();
        bench.cluster
                .api()
                .updateStatus(Kinds.POD, job, bench.cluster.pod("job").status().with("phase", "Succeeded"));
        bench.cluster.settle(1);
        assertThat(bench.cluster.api().list(ResourceClaim.KIND))
                .extracting(ResourceClaim::name)
                .containsExactly("next");
        assertThat(bench.devicesOf("next")).containsExactly("d");
    }

    @Test
    void theAuditNoticesADeviceGivenTwice() {
        DeviceBench bench = new DeviceBench();
        bench.slice("p", "{name: d}");
        bench.use("first", "");
        bench.use("second", "");
        bench.cluster
                .clientOf(Component.SCHEDULER)
                .updateStatus(
                        ResourceClaim.KIND,
                        bench.claim("second"),
                        bench.claim("first").status());
        assertThatThrownBy(() -> bench.cluster.run(0))
                .hasMessageContaining("device a.example/p/d was given to [default/first, default/second]");
    }
}
