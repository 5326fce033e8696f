package dev.kubesim.engine.scheduler;

import static dev.kubesim.engine.cluster.SchedulingBench.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.cluster.SchedulingBench;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Grows random clusters, and holds every verdict and every placement to {@link Formulas}. */
final class FilterPropertiesTest {
    private static final int SEEDS = 40;
    private static final int PODS = 30;
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    private RandomStream random = new RandomStream(0);

    @Test
    void thePluginsAgreeWithTheFormulas() {
        Set<String> seen = new TreeSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            random = new RandomStream(seed);
            SchedulingBench bench = newCluster(seed);
            for (int index = 0; index < PODS; index++) {
                seen.addAll(checkNewPod(bench, "pod-" + index, seed));
                disturb(bench);
            }
        }
        assertThat(seen)
                .as("the verdicts that were exercised")
                .containsExactly(
                        "",
                        "InterPodAffinity",
                        "NodeAffinity",
                        "NodePorts",
                        "NodeResourcesFit",
                        "NodeUnschedulable",
                        "PodTopologySpread",
                        "TaintToleration");
    }

    /** The running counts depend on the order of past changes, which a restore forgets. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void restoringChangesNoChoice(int seed) {
        assertThat(digestOfRun(seed, true)).isEqualTo(digestOfRun(seed, false));
    }

    private String digestOfRun(int seed, boolean restoring) {
        random = new RandomStream(seed);
        SchedulingBench bench = newCluster(seed);
        for (int index = 0; index < PODS; index++) {
            bench.create(randomPod("pod-" + index)
                    .update(
                            "spec",
                            spec -> spec.withUnlessEmpty("priorityClassName", pick("", "", "system-node-critical"))));
            disturb(bench);
            if (restoring) {
                bench.settle(1);
            } else {
                bench.run(1);
            }
        }
        return bench.kernel().digest();
    }

    private Collection<String> checkNewPod(SchedulingBench bench, String name, int seed) {
        Formulas formulas =
                new Formulas(bench.api().list(Kinds.NODE), bench.api().list(Kinds.POD));
        Pod pod = new Pod(bench.create(randomPod(name)).json());
        Map<String, String> expected = new TreeMap<>();
        formulas.nodes().forEach(node -> expected.put(node.name(), formulas.firstRefusal(pod, node)));
        Explanation explanation = bench.explain(pod);
        Map<String, String> actual = new TreeMap<>();
        explanation.fitting().forEach(node -> actual.put(node, ""));
        explanation.refusals().forEach(refusal -> actual.put(refusal.node(), refusal.plugin()));
        assertThat(actual).as("seed %s: %s", seed, pod.spec()).isEqualTo(expected);
        bench.run(1);
        if (explanation.fitting().isEmpty()) {
            assertThat(bench.pod(name).isBound()).isFalse();
            bench.removePod(name);
        } else {
            assertThat(explanation.fitting()).contains(bench.pod(name).nodeName());
        }
        return expected.values();
    }

    /** Removes a Pod, starts its termination or relabels it, now and then. */
    private void disturb(SchedulingBench bench) {
        List<Pod> pods = bench.api().list(Kinds.POD);
        if (!pods.isEmpty()) {
            Pod pod = random.pick(pods);
            switch (random.nextInt(8)) {
                case 0 -> bench.removePod(pod.name());
                case 1 -> bench.api().delete(Kinds.POD, pod);
                case 2 ->
                    bench.change(
                            Kinds.POD,
                            pod.name(),
                            json -> json.update("metadata", metadata -> metadata.with("labels", labels())));
                default -> {}
            }
        }
    }

    private SchedulingBench newCluster(int seed) {
        SchedulingBench bench = new SchedulingBench(seed);
        for (int index = 0; index < 6; index++) {
            bench.addNode(
                    "node-" + index,
                    yaml("{" + pick("zone: a", "zone: a", "zone: b", "zone: b", "zone: c", "") + "}"),
                    yaml("{"
                            + sometimes(
                                    3,
                                    pick(
                                            "unschedulable: true",
                                            "taints: [{key: team, value: a, effect: "
                                                    + pick("NoSchedule", "NoExecute", "PreferNoSchedule") + "}]"))
                            + "}"),
                    yaml("{cpu: " + pick("2", "4") + ", memory: 4Gi, pods: " + pick("4", "110") + ", example.com/gpu: "
                            + pick("0", "2") + "}"));
        }
        return bench;
    }

    private JsonObject randomPod(String name) {
        String spec = "containers: [{name: app, image: app, " + resources()
                + sometimes(6, "ports: [{containerPort: 1, hostPort: " + pick("80", "81") + "}]") + "}], "
                + sometimes(4, "initContainers: [" + initContainer("first") + initContainer("second") + "], ")
                + sometimes(
                        3,
                        "tolerations: ["
                                + pick(
                                        "{operator: Exists}",
                                        "{key: team, value: a}",
                                        "{key: team, value: b}",
                                        "{key: team, operator: Exists, effect: NoSchedule}")
                                + "], ")
                + sometimes(8, "nodeSelector: {zone: " + pick("a", "b") + "}, ")
                + sometimes(
                        3,
                        "topologySpreadConstraints: [" + spread("zone") + sometimes(3, spread("kubernetes.io/hostname"))
                                + "], ")
                + "affinity: {"
                + sometimes(
                        6,
                        "nodeAffinity: {" + REQUIRED + ": {nodeSelectorTerms: [" + nodeTerm() + sometimes(2, nodeTerm())
                                + "]}}, ")
                + sometimes(5, "podAffinity: {" + REQUIRED + ": [" + podTerm() + sometimes(3, podTerm()) + "]}, ")
                + sometimes(6, "podAntiAffinity: {" + REQUIRED + ": [" + podTerm() + "]}")
                + "}";
        return Kinds.POD
                .newObject(JsonObject.of("name", name, "labels", labels()))
                .with("spec", yaml("{" + spec + "}"));
    }

    private JsonObject labels() {
        return JsonObject.of("app", pick("a", "b", "c"));
    }

    private String resources() {
        return "resources: {requests: {cpu: " + pick("0", "100m", "500m", "1") + ", memory: "
                + pick("0", "256Mi", "1Gi") + "}, " + sometimes(10, "limits: {example.com/gpu: 1}") + "}, ";
    }

    private String initContainer(String name) {
        return "{name: " + name + ", image: app, " + resources() + sometimes(2, "restartPolicy: Always") + "}, ";
    }

    private String spread(String key) {
        return "{topologyKey: " + key + ", whenUnsatisfiable: DoNotSchedule, maxSkew: " + pick("1", "1", "2") + ", "
                + selector() + sometimes(4, "minDomains: 3, ") + sometimes(4, "nodeAffinityPolicy: Ignore, ")
                + sometimes(4, "nodeTaintsPolicy: Honor") + "}, ";
    }

    private String nodeTerm() {
        return "{matchExpressions: [{key: zone, operator: " + pick("In", "NotIn") + ", values: [" + pick("a", "b, c")
                + "]}]}, ";
    }

    private String podTerm() {
        return "{topologyKey: " + pick("zone", "kubernetes.io/hostname") + ", " + selector() + "}, ";
    }

    private String selector() {
        return "labelSelector: {"
                + pick(
                        "matchLabels: {app: a}",
                        "matchLabels: {app: b}",
                        "matchExpressions: [{key: app, operator: NotIn, values: [a]}]")
                + "}, ";
    }

    private String pick(String... choices) {
        return random.pick(List.of(choices));
    }

    private String sometimes(int oneIn, String text) {
        return random.nextInt(oneIn) == 0 ? text : "";
    }
}
