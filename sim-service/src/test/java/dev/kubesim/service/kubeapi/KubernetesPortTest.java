package dev.kubesim.service.kubeapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class KubernetesPortTest {
    private static final String CONFIG_MAPS = "/api/v1/namespaces/default/configmaps";
    private static final String TOKEN_REQUEST =
            "{\"apiVersion\": \"authentication.k8s.io/v1\", \"kind\": \"TokenRequest\"}";

    private final TestLab lab =
            TestLab.create(TestService.newTenant(), TestLab.request("lab").with("owner", "sam"));
    private final ClusterClient cluster = ClusterClient.of(lab);

    @Test
    void aFabric8InformerSeesEveryChange() throws InterruptedException {
        BlockingQueue<String> seen = new LinkedBlockingQueue<>();
        List<String> expected = new ArrayList<>();
        try (KubernetesClient client = new KubernetesClientBuilder()
                        .withConfig(Config.fromKubeconfig(lab.kubeconfig()))
                        .build();
                SharedIndexInformer<ConfigMap> informer = client.configMaps()
                        .inNamespace("default")
                        .withLabel("watched")
                        .inform(noting(seen))) {
            for (int number = 0; number < 20; number++) {
                String name = "map-" + number;
                client.resource(new ConfigMapBuilder()
                                .withNewMetadata()
                                .withNamespace("default")
                                .withName(name)
                                .addToLabels("watched", "1")
                                .endMetadata()
                                .build())
                        .create();
                lab.run("kubectl label configmap " + name
                        + " --overwrite watched=2; sleep 400; kubectl delete configmap " + name);
                expected.addAll(List.of("added " + name + " 1", "updated " + name + " 2", "deleted " + name + " 2"));
            }

            for (String change : expected) {
                assertThat(seen.poll(20, TimeUnit.SECONDS)).isEqualTo(change);
            }
            assertThat(informer.getStore().list()).isEmpty();
        }
    }

    private static ResourceEventHandler<ConfigMap> noting(BlockingQueue<String> seen) {
        BiConsumer<String, ConfigMap> note =
                (what, map) -> seen.add(what + " " + map.getMetadata().getName() + " "
                        + map.getMetadata().getLabels().get("watched"));
        return new ResourceEventHandler<>() {
            @Override
            public void onAdd(ConfigMap map) {
                note.accept("added", map);
            }

            @Override
            public void onUpdate(ConfigMap before, ConfigMap map) {
                note.accept("updated", map);
            }

            @Override
            public void onDelete(ConfigMap map, boolean wasMissed) {
                note.accept("deleted", map);
            }
        };
    }

    @Test
    void aWriteIsJournalledAndCreditedInTheHistory() {
        ClusterClient sam = ClusterClient.of(new TestLab(lab.client().newStudent("sam"), "lab"));

        assertThat(sam.send("POST", CONFIG_MAPS, configMap("outside")).statusCode())
                .isEqualTo(201);
        // Unloading with no checkpoint is what a crash does.
        TestService.bean(Hosting.class).forget(TestService.keyOf(lab)).block();

        assertThat(lab.run("kubectl get configmap outside -o name")).isEqualTo("configmap/outside\n");
        assertThat(lab.events("type=command").get(0).toString()).contains("sam", "configmaps");
    }

    @Test
    void aKubeconfigReachesOneSimulationForAsLongAsItsMakerMay() {
        JsonObject token = lab.client()
                .post("/tokens", JsonObject.of("role", "student", "subject", "sam"))
                .expect(201);
        ClusterClient sam = ClusterClient.of(new TestLab(lab.client().as(token.string("token")), "lab"));
        assertThat(sam.get("/version").statusCode()).isEqualTo(200);
        lab.client().as(sam.token()).get("/simulations").expect(401);
        assertThat(sam.as(token.string("token")).get("/version").statusCode()).isEqualTo(401);
        assertThat(sam.as("").get("/version").statusCode()).isEqualTo(401);

        lab.client().delete("/tokens/" + token.string("id")).expect(204);
        assertThat(sam.get("/version").statusCode()).isEqualTo(401);

        lab.client().delete(lab.path("")).expect(204);
        TestLab.create(lab.client(), TestLab.request("lab"));
        assertThat(cluster.get("/version").statusCode())
                .as("a namesake is another simulation")
                .isEqualTo(401);
    }

    @Test
    void aServiceAccountsTokenHasItsRightsInItsOwnSimulationAlone() {
        lab.run(
                "kubectl create serviceaccount reader; kubectl create clusterrolebinding reader --clusterrole=view --serviceaccount=default:reader");
        TestLab twin = lab.fork("twin", JsonObject.EMPTY);
        twin.run("kubectl create configmap of-the-twin");
        String issued = cluster.send("POST", "/api/v1/namespaces/default/serviceaccounts/reader/token", TOKEN_REQUEST)
                .body();
        ClusterClient reader =
                cluster.as(JsonText.parse(issued).asObject().object("status").string("token"));

        assertThat(reader.get(CONFIG_MAPS).body()).contains("kube-root-ca.crt").doesNotContain("of-the-twin");
        assertThat(reader.send("POST", CONFIG_MAPS, configMap("refused")).statusCode())
                .isEqualTo(403);
        assertThat(cluster.as(twin.run("kubectl create token reader").strip())
                        .get(CONFIG_MAPS)
                        .statusCode())
                .as("what a cluster makes by itself follows from its seed")
                .isEqualTo(401);

        lab.run("kubectl delete serviceaccount reader");
        assertThat(reader.get(CONFIG_MAPS).statusCode()).isEqualTo(401);
    }

    @Test
    void aWatchFromARevisionThatARestoreUndidIsGone() {
        lab.post("/snapshots", "name", "before").expect(201);
        String undone =
                versionOf(cluster.send("POST", CONFIG_MAPS, configMap("undone")).body());
        try (Stream<JsonObject> open = cluster.watch(CONFIG_MAPS, "resourceVersion=" + undone)) {
            lab.post("/restore", "snapshot", "before").expect(200);
            assertThat(open.map(event -> event.object("object").integer("code")))
                    .containsExactly(410);
        }

        String listed = versionOf(cluster.get(CONFIG_MAPS).body());
        lab.run("kubectl create configmap first; kubectl create configmap second");
        try (Stream<JsonObject> late = cluster.watch(CONFIG_MAPS, "resourceVersion=" + undone);
                Stream<JsonObject> fresh = cluster.watch(CONFIG_MAPS, "resourceVersion=" + listed)) {
            assertThat(late.map(event -> event.object("object").integer("code")))
                    .containsExactly(410);
            assertThat(fresh.limit(2)
                            .map(event -> event.at("object", "metadata").string("name")))
                    .containsExactly("first", "second");
        }
    }

    @Test
    void aWatchGetsBookmarksAndEndsAtItsTimeout() {
        try (Stream<JsonObject> watch = cluster.watch(CONFIG_MAPS, "allowWatchBookmarks=true")) {
            lab.advance(61);
            assertThat(watch.limit(2).map(event -> event.string("type"))).containsExactly("ADDED", "BOOKMARK");
        }
        try (Stream<JsonObject> watch = cluster.watch("/api/v1/namespaces/default/secrets", "timeoutSeconds=1")) {
            assertThat(watch).isEmpty();
        }
    }

    @Test
    void anOversizedBodyGetsAStatusThatNamesTheLimit() {
        var response = cluster.send("POST", CONFIG_MAPS, configMap("big") + " ".repeat(3 << 20));

        assertThat(response.statusCode()).isEqualTo(413);
        assertThat(response.body()).contains("\"kind\":\"Status\"", "limit is 3145728");
    }

    @Test
    void aWarningThatQuotesTheUserStaysOneHeader() {
        JsonObject odd = JsonText.parse(configMap("odd")).asObject().with("bad\r\nX-Injected: \"1\"", true);

        var response = cluster.send("POST", CONFIG_MAPS, odd.toString());

        assertThat(response.headers().allValues("Warning"))
                .singleElement()
                .asString()
                .startsWith("299 - \"unknown field");
        assertThat(response.headers().firstValue("X-Injected")).isEmpty();
    }

    private static String configMap(String name) {
        return JsonObject.of("apiVersion", "v1", "kind", "ConfigMap", "metadata", JsonObject.of("name", name))
                .toString();
    }

    private static String versionOf(String body) {
        return JsonText.parse(body).asObject().object("metadata").string("resourceVersion");
    }
}
