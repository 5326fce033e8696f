package dev.kubesim.engine.scheduler;

import static dev.kubesim.engine.cluster.SchedulingBench.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.cluster.SchedulingBench;
import dev.kubesim.engine.kernel.Outages;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class SchedulerTest {
    private static final String CLASSES = """
            {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: 1}
            ---
            {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
            """;

    /** 2 + 2 on one node and 4 on the other would fit, but the small Pods come first and are spread. */
    @Test
    void earlierChoicesCanStrandPodsThatWouldAllHaveFitted() {
        SchedulingBench bench = new SchedulingBench(1).withNodes(2);
        bench.addPod("small-1", "cpu: 2", "");
        bench.addPod("small-2", "cpu: 2", "");
        bench.addPod("large", "cpu: 4", "");
        bench.settle(600);
        assertThat(bench.whyPending("large")).startsWith("0/2 nodes are available: 2 Insufficient cpu.");

        SchedulingBench reordered = new SchedulingBench(1).withNodes(2);
        reordered.addPod("large", "cpu: 4", "");
        reordered.addPod("small-1", "cpu: 2", "");
        reordered.addPod("small-2", "cpu: 2", "");
        reordered.settle(1);
        assertThat(reordered.api().podsOn("")).isEmpty();
    }

    @Test
    void aTolerationAloneDoesNotAttractAPodToAGpuNode() {
        Set<String> tolerating = new TreeSet<>();
        Set<String> selecting = new TreeSet<>();
        for (int seed = 0; seed < 20; seed++) {
            SchedulingBench bench = new SchedulingBench(seed).withNodes(2);
            bench.addNode(
                    "gpu",
                    yaml("{gpu: large}"),
                    yaml("taints: [{key: gpu, effect: NoSchedule}]"),
                    yaml("{cpu: 4, memory: 8Gi, pods: 110}"));
            bench.addPod("tolerating", "cpu: 1", "tolerations: [{key: gpu, operator: Exists}]");
            bench.addPod(
                    "selecting", "cpu: 1", "tolerations: [{key: gpu, operator: Exists}], nodeSelector: {gpu: large}");
            bench.run(1);
            tolerating.add(bench.pod("tolerating").nodeName());
            selecting.add(bench.pod("selecting").nodeName());
        }
        assertThat(tolerating).containsExactly("gpu", "node-1", "node-2");
        assertThat(selecting).containsExactly("gpu");
    }

    @Test
    void aWaitingPodIsRetriedOnARelevantChangeOrAfterFiveMinutes() {
        SchedulingBench bench = new SchedulingBench(1).withNodes(1);
        bench.addPod("holder", "cpu: 3", "");
        bench.addPod("waiter", "cpu: 3", "");
        bench.settle(100);
        bench.change(
                Kinds.NODE,
                "node-1",
                node -> node.update("metadata", metadata -> metadata.with("labels", yaml("{a: b}"))));
        bench.settle(199);
        assertThat(bench.attempts("waiter")).hasSize(1);
        bench.settle(2);
        assertThat(bench.attempts("waiter")).hasSize(2);
        bench.removePod("holder");
        bench.settle(1);
        assertThat(bench.pod("waiter").nodeName()).isEqualTo("node-1");
    }

    @Test
    void aPodWaitsForTheFirstNode() {
        SchedulingBench bench = new SchedulingBench(1);
        bench.addPod("early", "", "");
        bench.settle(1);
        assertThat(bench.whyPending("early")).isEqualTo("no nodes available to schedule pods");
        bench.withNodes(1).settle(1);
        assertThat(bench.pod("early").isBound()).isTrue();
    }

    @Test
    void aStoppedSchedulerCatchesUpInPriorityOrder() {
        SchedulingBench bench = new SchedulingBench(1).withNodes(1);
        bench.create(CLASSES);
        bench.kernel().outages().add(SystemComponent.Server.SCHEDULER, new Outages.Cause.Fault("1"));
        bench.addPod("first", "cpu: 3", "priorityClassName: low");
        bench.addPod("second", "cpu: 3", "priorityClassName: high");
        bench.settle(900);
        assertThat(bench.explain(bench.pod("second")).reason()).isEqualTo("SchedulerStopped");
        assertThat(bench.attempts("second")).isEmpty();
        bench.kernel().outages().remove(new Outages.Cause.Fault("1"));
        bench.settle(1);
        assertThat(bench.api().podsOn("node-1")).extracting(Pod::name).containsExactly("second");
    }

    @Test
    void theRoomThatPreemptionClearsIsKeptFromLesserPods() {
        SchedulingBench bench = new SchedulingBench(1).withNodes(1);
        bench.create(CLASSES);
        bench.addPod("victim", "cpu: 3", "priorityClassName: low");
        bench.settle(1);
        bench.addPod("urgent", "cpu: 4", "priorityClassName: high");
        bench.settle(1);
        bench.addPod("opportunist", "cpu: 1", "priorityClassName: low");
        bench.settle(400);
        assertThat(bench.pod("victim").isTerminating()).isTrue();
        assertThat(bench.whyPending("urgent"))
                .endsWith("preemption: not eligible due to a terminating pod on the nominated node.");
        assertThat(bench.explain(bench.pod("opportunist")).refusals().get(0).detail())
                .endsWith("nominated for this node: [default/urgent]");
        bench.removePod("urgent");
        bench.settle(1);
        assertThat(bench.pod("opportunist").isBound()).isTrue();
    }

    @Test
    void aPodHoldsItsPlaceWhileItsVolumeIsProvisioned() {
        SchedulingBench bench = new SchedulingBench(1).withNodes(1);
        bench.create("""
                {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: slow}, provisioner: a.example/b, volumeBindingMode: WaitForFirstConsumer}
                ---
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: data}
                spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                """);
        bench.addPod("database", "cpu: 3", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]");
        bench.addPod("rival", "cpu: 3", "");
        bench.settle(599);
        assertThat(bench.get(Kinds.PERSISTENT_VOLUME_CLAIM, "data")
                        .annotations()
                        .string("volume.kubernetes.io/selected-node"))
                .isEqualTo("node-1");
        assertThat(bench.explain(bench.pod("database")).reason()).isEqualTo("WaitingToBind");
        assertThat(bench.pod("rival").isBound()).isFalse();
        bench.settle(5);
        assertThat(bench.eventsAbout("database"))
                .contains(
                        "FailedScheduling: running PreBind plugin \"VolumeBinding\": binding volumes: context deadline exceeded");
        assertThat(bench.pod("rival").isBound()).isTrue();
    }

    @Test
    void anAttemptShowsEachRefusalAndEachScore() {
        SchedulingBench bench = new SchedulingBench(1).withNodes(3);
        bench.addPod("on-1", "cpu: 3500m", "nodeName: node-1");
        bench.addPod("on-2", "cpu: 2, memory: 1Gi", "nodeName: node-2");
        bench.addPod("new", "cpu: 1, memory: 2Gi", "");
        bench.settle(1);
        JsonObject data = bench.attempts("new").get(0).data();
        assertThat(data.objects("refusals"))
                .containsExactly(
                        yaml(
                                "{node: node-1, plugin: NodeResourcesFit, reasons: [Insufficient cpu], detail: 'cpu: the Pod requests 1, and 500m of 4 is free'}"));
        // 300 for no soft taints, then (75 + 75) / 2 + 100 on the empty node, and (25 + 62) / 2 + 81 on the other.
        assertThat(data.objects("ranking"))
                .extracting(node -> node.string("node") + " " + node.integer("total"))
                .containsExactly("node-3 475", "node-2 424");
    }

    @Test
    void aLargeClusterIsSampledInTurnAndReportedInBrief() {
        SchedulingBench bench = new SchedulingBench(1).withNodes(250);
        IntStream.range(0, 250).forEach(index -> bench.addPod("pod-" + index, "cpu: 3", ""));
        bench.settle(1);
        JsonObject data = bench.attempts("pod-0").get(0).data();
        assertThat(data.integer("evaluated")).isEqualTo(120);
        assertThat(data.objects("ranking")).hasSize(3);
        assertThat(bench.api().podsOn("")).isEmpty();
    }

    @Test
    void theAuditNoticesAnOvercommittingBinding() {
        SchedulingBench bench = new SchedulingBench(1).withNodes(1);
        Pod pod = bench.addPod("huge", "cpu: 5", "");
        bench.clientOf(Component.SCHEDULER)
                .createSubresource(
                        Kinds.POD,
                        pod.key(),
                        "binding",
                        yaml("{apiVersion: v1, kind: Binding, metadata: {name: huge}, target: {name: node-1}}"));
        assertThatThrownBy(() -> bench.run(1))
                .hasMessageContaining("binding default/huge put 5 cpu on node-1, which has 4");
    }
}
