package dev.kubesim.engine.scheduler;

import static dev.kubesim.engine.cluster.SchedulingBench.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.cluster.SchedulingBench;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each score's arithmetic, worked out by hand from docs/scheduler.md. */
final class ScoresTest {
    private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
    private static final String WEB = "labelSelector: {matchLabels: {app: web}}";

    private final SchedulingBench bench = new SchedulingBench(1);

    /** n1 and n2 are in zone a, n3 in zone b, n4 in none. n1 has two web Pods and n3 one. */
    ScoresTest() {
        JsonObject size = yaml("{cpu: 4, memory: 8Gi, pods: 110}");
        bench.addNode(
                "n1",
                yaml("zone: a"),
                yaml("taints: [{key: a, effect: PreferNoSchedule}, {key: b, effect: PreferNoSchedule}]"),
                size);
        bench.addNode("n2", yaml("zone: a"), yaml("taints: [{key: a, effect: PreferNoSchedule}]"), size);
        bench.addNode("n3", yaml("zone: b"), JsonObject.EMPTY, size);
        bench.addNode("n4", JsonObject.EMPTY, JsonObject.EMPTY, size);
        addWebPod("web-1", "nodeName: n1");
        addWebPod("web-2", "nodeName: n1");
        addWebPod("web-3", "nodeName: n3");
    }

    private void addWebPod(String name, String spec) {
        bench.create(Kinds.POD
                .newObject(JsonObject.of("name", name, "labels", yaml("app: web")))
                .with("spec", yaml("{containers: [{name: app, image: nginx}], " + spec + "}")));
    }

    /** For n1 to n4, as "raw>weighted". */
    private List<String> scores(String plugin, String spec) {
        addWebPod("new", spec);
        bench.settle(1);
        return bench.attempts("new").get(0).data().objects("ranking").stream()
                .sorted(Comparator.comparing(node -> node.string("node")))
                .flatMap(node -> node.objects("scores").stream())
                .filter(score -> score.string("plugin").equals(plugin))
                .map(score -> score.get("raw") + ">" + score.get("weighted"))
                .toList();
    }

    @Test
    void softTaints() {
        assertThat(scores("TaintToleration", "")).containsExactly("2>0", "1>150", "0>300", "0>300");
    }

    @Test
    void preferredNodeAffinity() {
        String spec = "affinity: {nodeAffinity: {" + PREFERRED
                + ": [{weight: 20, preference: {matchExpressions: [{key: zone, operator: Exists}]}},"
                + " {weight: 60, preference: {matchExpressions: [{key: zone, operator: In, values: [b]}]}}]}}";
        assertThat(scores("NodeAffinity", spec)).containsExactly("20>50", "20>50", "80>200", "0>0");
    }

    /** Two zones weigh a Pod at ln 4 = 1.39, so two give 3 and one gives 1. */
    @Test
    void aSoftSpreadConstraint() {
        String spec = "topologySpreadConstraints: [{topologyKey: zone, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway, "
                + WEB + "}]";
        assertThat(scores("PodTopologySpread", spec)).containsExactly("3>66", "3>66", "1>200", "null>0");
    }

    /** Four nodes weigh a Pod at ln 6 = 1.79, and the default maxSkew of 3 adds 2. */
    @Test
    void aServiceSpreadsItsPodsByDefault() {
        bench.create(
                "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}");
        assertThat(scores("PodTopologySpread", "")).containsExactly("6>66", "2>200", "4>132", "2>200");
    }

    @Test
    void preferencesBetweenPodsCountInBothDirections() {
        bench.addPod(
                "shy",
                "",
                "nodeName: n4, affinity: {podAntiAffinity: {" + PREFERRED
                        + ": [{weight: 20, podAffinityTerm: {topologyKey: kubernetes.io/hostname, " + WEB + "}}]}}");
        String spec = "affinity: {podAffinity: {" + PREFERRED + ": [{weight: 10, podAffinityTerm: {topologyKey: zone, "
                + WEB + "}}]}}";
        assertThat(scores("InterPodAffinity", spec)).containsExactly("20>200", "20>200", "10>150", "-20>0");
    }

    /** Three Pods count as 300m and 600Mi, which leave 92% of both. */
    @Test
    void podsWithoutRequestsStillCountAsAllocated() {
        assertThat(scores("LeastAllocated", "")).containsExactly("92>92", "97>97", "95>95", "97>97");
    }

    /** 2,000 MiB on one node of four count as 500: (500 - 23) / (1000 - 23) is 48%. */
    @Test
    void anImageCountsByItsSizeAndSpread() {
        Node node = bench.get(Kinds.NODE, "n2");
        bench.api()
                .updateStatus(
                        Kinds.NODE,
                        node,
                        node.status().withAll(yaml("images: [{names: ['nginx:latest'], sizeBytes: 2097152000}]")));
        assertThat(scores("ImageLocality", "")).containsExactly("0>0", "48>48", "0>0", "0>0");
    }
}
