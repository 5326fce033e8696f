package dev.kubesim.engine.apiserver.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.OwnerReference;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ComponentClientTest {
    private static final JsonObject POD = ServerUnderTest.yaml("""
            metadata: {generateName: web-, namespace: default, labels: {app: web}}
            spec: {containers: [{name: web, image: "nginx:1.27"}]}""");

    private final ServerUnderTest cluster = new ServerUnderTest();

    private Pod bound(Pod pod) {
        cluster.client()
                .createSubresource(Kinds.POD, pod.key(), "binding", ServerUnderTest.yaml("target: {name: node-1}"));
        return cluster.client().find(Kinds.POD, pod.key()).orElseThrow();
    }

    private List<Resource> events() {
        return cluster.client().list(Kinds.EVENT);
    }

    @Test
    void indexesFollowWritesAndSurviveARestore() {
        Pod first = bound(cluster.client().create(Kinds.POD, POD));
        JsonObject owned = POD.update(
                "metadata",
                metadata -> metadata.with("labels", JsonObject.of("app", "db"))
                        .with("ownerReferences", List.of(OwnerReference.toController(first))));
        for (int count = 0; count < 20; count++) {
            cluster.client().create(Kinds.POD, owned);
        }
        for (int round = 0; round < 2; round++) {
            Api api = cluster.client();
            assertThat(api.podsOn("node-1")).containsExactly(first);
            assertThat(api.select(Kinds.POD, "default", LabelSelector.fromLabels(first.labels())))
                    .containsExactly(first);
            assertThat(api.ownedBy(first, Kinds.POD)).hasSize(20 - round).isEqualTo(api.podsOn(""));
            api.delete(Kinds.POD, api.dependentsOf(first.uid()).get(0));
            assertThat(api.dependentsOf(first.uid())).hasSize(19 - round);
            cluster.restore();
        }
    }

    @Test
    void aBoundPodWaitsOutItsGracePeriodWhichCanOnlyShrink() {
        Pod pod = bound(cluster.client().create(Kinds.POD, POD));
        Api api = cluster.client();
        api.delete(Kinds.POD, pod);
        api.delete(Kinds.POD, pod, JsonObject.of("gracePeriodSeconds", 10));
        api.delete(Kinds.POD, pod, JsonObject.of("gracePeriodSeconds", 60));
        assertThat(api.find(Kinds.POD, pod.key()).orElseThrow().metadata().string("deletionTimestamp"))
                .isEqualTo("2026-01-01T00:00:10Z");
        api.delete(Kinds.POD, pod, JsonObject.of("gracePeriodSeconds", 0));
        assertThat(api.count(Kinds.POD)).isZero();
    }

    @Test
    void aWriteThatChangesNothingMakesNoRevision() {
        Api api = cluster.client();
        Pod pod = api.create(Kinds.POD, POD);
        cluster.advance(5);
        api.update(Kinds.POD, pod.json());
        api.updateStatus(Kinds.POD, pod, pod.status().with("message", ""));
        assertThat(Long.toString(api.revision())).isEqualTo(pod.resourceVersion());
    }

    @Test
    void replicasShareTheirTemplate() {
        JsonObject template =
                cluster.client().create(Kinds.POD, POD).json().update("metadata", metadata -> metadata.without("name"));
        Pod replica = cluster.client().create(Kinds.POD, template);
        assertThat(replica.spec().get("containers"))
                .isSameAs(template.object("spec").get("containers"));
    }

    @Test
    void repeatsAreCountedThrottledAfterABurstAndExpire() {
        Pod pod = cluster.client().create(Kinds.POD, POD);
        for (int count = 0; count < 30; count++) {
            cluster.client().recordWarning(pod, "BackOff", "again");
        }
        assertThat(events()).extracting(event -> event.json().integer("count")).containsExactly(25);
        assertThat(cluster.kernel.feed().drain()).hasSize(25);
        cluster.restore();
        cluster.advance(300);
        cluster.client().recordWarning(pod, "BackOff", "again");
        assertThat(events()).extracting(event -> event.json().integer("count")).containsExactly(31);
        cluster.advance(3599);
        assertThat(events()).hasSize(1);
        cluster.advance(1);
        assertThat(events()).isEmpty();
    }

    @Test
    void theTenthMessageWithOneReasonIsCombinedWithLaterOnes() {
        Pod pod = cluster.client().create(Kinds.POD, POD);
        for (int count = 1; count <= 12; count++) {
            cluster.client().recordNormal(pod, "Created", "number " + count);
        }
        assertThat(events()).hasSize(10);
        assertThat(events().get(9).json().string("message")).isEqualTo("(combined from similar events): number 12");
        assertThat(events().get(9).json().integer("count")).isEqualTo(3);
    }

    @Test
    void presetsCostASnapshotNothingUntilTheyChange() {
        String digest = cluster.kernel.digest();
        Resource view = cluster.get("/apis/rbac.authorization.k8s.io/v1/clusterroles/view");
        assertThat(cluster.kernel.digest()).isEqualTo(digest);
        cluster.ok("DELETE", "/apis/rbac.authorization.k8s.io/v1/clusterroles/edit", "");
        cluster.restore();
        assertThat(cluster.client().list(Kinds.CLUSTER_ROLE))
                .contains(view)
                .noneMatch(role -> role.name().equals("edit"));
    }

    @Test
    void theKubernetesServiceComesBack() {
        String path = "/api/v1/namespaces/default/services/kubernetes";
        String deleted = cluster.ok("DELETE", path, "").uid();
        cluster.restore();
        cluster.advance(10);
        assertThat(cluster.get(path).uid()).isNotEqualTo(deleted);
        assertThat(cluster.get(path).spec().string("clusterIP")).isEqualTo("10.96.0.1");
    }
}
