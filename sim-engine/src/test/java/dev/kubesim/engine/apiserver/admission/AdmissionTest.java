package dev.kubesim.engine.apiserver.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.apiserver.admission.quota.Quota;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Toleration;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** What the recorded transcripts cannot show: our own limits, and the passing of time. */
final class AdmissionTest {
    private static final String IN_DEFAULT = "/api/v1/namespaces/default/";

    private final Simulation simulation = Simulation.start(Settings.withSeed(1)
            .withNodes(0, Settings.NodeSize.DEFAULT)
            .withTimers(ImmutableMap.of("defaultTolerationSeconds", 20)));

    @Test
    void aListPastTheLimitIsRefusedByName() {
        JsonObject any = JsonObject.of("operator", "Exists");
        JsonObject gate = JsonObject.of("conditionType", "a");
        assertThat(createPod(
                                "fits",
                                JsonObject.of(
                                        "readinessGates",
                                        Collections.nCopies(5000, gate),
                                        "tolerations",
                                        Collections.nCopies(200, any)))
                        .code())
                .isEqualTo(201);
        assertThat(refusalOf("readinessGates", Collections.nCopies(5001, gate)))
                .endsWith("\"readinessGates\" has 5001 items, and the limit is 5000");
        assertThat(refusalOf("tolerations", Collections.nCopies(201, any)))
                .endsWith("\"tolerations\" has 201 items, and the limit is 200");
        assertThat(refusalOf("topologySpreadConstraints", Collections.nCopies(500, JsonObject.of("maxSkew", 1))))
                .endsWith("\"topologySpreadConstraints\" has 2001 values, and the limit is 2000");
    }

    private String refusalOf(String field, List<JsonObject> items) {
        return createPod("huge", JsonObject.of(field, items)).body().string("message");
    }

    @Test
    void theDefaultTolerationsFollowTheSetting() {
        assertThat(new Pod(createPod("web", JsonObject.EMPTY).body()).tolerations())
                .extracting(Toleration::seconds)
                .containsExactly(OptionalLong.of(20), OptionalLong.of(20));
    }

    @Test
    void aPodThatOutstaysItsGracePeriodStopsCountingAgainstAQuota() {
        ObjectKey quota = new ObjectKey("default", "one");
        send(
                "POST",
                "resourcequotas",
                Quota.KIND.newObject(quota).with("spec", JsonObject.of("hard", JsonObject.of("pods", "1"))));
        createPod("stuck", JsonObject.of("nodeName", "absent", "terminationGracePeriodSeconds", 5));
        send(
                "PATCH",
                "pods/stuck",
                JsonObject.of("metadata", JsonObject.of("finalizers", List.of("example.com/keep"))));
        send("DELETE", "pods/stuck", JsonObject.EMPTY);
        simulation.advance(Duration.ofSeconds(9));
        assertThat(createPod("early", JsonObject.EMPTY).code()).isEqualTo(403);

        simulation.advance(Duration.ofSeconds(2));
        assertThat(simulation
                        .store()
                        .find(Quota.KIND, quota)
                        .orElseThrow()
                        .status()
                        .object("used")
                        .string("pods"))
                .isEqualTo("0");
        assertThat(createPod("next", JsonObject.EMPTY).code()).isEqualTo(201);
        assertThat(createPod("extra", JsonObject.EMPTY).code()).isEqualTo(403);
    }

    private ApiResponse createPod(String name, JsonObject spec) {
        return send(
                "POST",
                "pods",
                Kinds.POD
                        .newObject(new ObjectKey("default", name))
                        .with(
                                "spec",
                                spec.with("containers", List.of(JsonObject.of("name", "web", "image", "nginx:1.27")))));
    }

    private ApiResponse send(String method, String path, JsonObject body) {
        ApiRequest request = ApiRequest.of(method, IN_DEFAULT + path, UserInfo.ADMIN)
                .withHeader(
                        "content-type", method.equals("PATCH") ? "application/merge-patch+json" : "application/json")
                .withBody(body);
        return simulation.apply(new Input.KubernetesWrite(Actor.ADMIN, request));
    }
}
