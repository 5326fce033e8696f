package dev.kubesim.service.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.storage.Catalogue;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@OnBothDatabases
final class SimulationsTest {
    private final Client client = TestService.newTenant();

    @Test
    void onlyANameIsRequired() {
        TestLab lab = TestLab.create(client, JsonObject.of("name", "plain"));

        JsonObject view = lab.get("");
        assertThat(view.object("node")).isEqualTo(JsonObject.of("cpu", "4", "memory", "8Gi", "pods", 110));
        assertThat(view.object("clock").string("mode")).isEqualTo("running");
        assertThat(view.has("expiresAt")).isFalse();
        assertThat(lab.run("kubectl get nodes --no-headers").lines())
                .hasSize(3)
                .allMatch(line -> line.contains(" Ready "));
    }

    @Test
    void listsByOwnerAndLabelInPages() {
        Map<String, String> courses = Map.of("a", "k8s, 101", "b", "k8s", "c", "k8s, 101", "d", "k8s, 101");
        courses.forEach((name, course) -> TestLab.create(
                client, TestLab.request(name).with("owner", name).with("labels", JsonObject.of("course", course))));

        JsonObject first =
                client.get("/simulations?label=course=k8s,%20101&limit=2").expect(200);
        JsonObject second = client.get("/simulations?label=course=k8s,%20101&limit=2&after=" + first.string("next"))
                .expect(200);

        assertThat(names(first)).containsExactly("a", "c");
        assertThat(names(second)).containsExactly("d");
        assertThat(second.has("next") && second.get("next").isNull()).isTrue();
        assertThat(names(client.get("/simulations?label=course=k8s").expect(200)))
                .containsExactly("b");
        assertThat(names(client.get("/simulations?owner=c").expect(200))).containsExactly("c");
    }

    @Test
    void aChangeTouchesOnlyWhatItNames() {
        TestLab lab = TestLab.create(
                client, TestLab.request("lab").with("owner", "sam").with("ttlSeconds", 600));
        JsonObject before = lab.get("");
        JsonObject labels = JsonObject.of("term", "spring");

        assertThat(client.send("PATCH", lab.path(""), JsonObject.of("labels", labels))
                        .expect(200))
                .isEqualTo(before.with("labels", labels));
        assertThat(client.send("PATCH", lab.path(""), JsonObject.of("ttlSeconds", 0))
                        .expect(200)
                        .has("expiresAt"))
                .isFalse();
    }

    @Test
    void anExpiredSimulationEndsItsStreamsAndFreesItsName() {
        TestLab lab = TestLab.create(client, TestLab.request("brief"));
        TestLab swept = TestLab.create(client, TestLab.request("swept"));
        SimulationKey sweptKey = TestService.keyOf(swept);
        String id = lab.get("").string("id");
        try (EventSource stream = lab.follow("")) {
            client.send("PATCH", swept.path(""), JsonObject.of("ttlSeconds", 1)).expect(200);
            client.send("PATCH", lab.path(""), JsonObject.of("ttlSeconds", 1)).expect(200);
            assertThat(stream.rest()).isEmpty();
        }

        client.get(lab.path("")).expect(404);
        assertThat(names(client.get("/simulations").expect(200))).isEmpty();
        assertThat(TestLab.create(client, TestLab.request("brief")).get("").string("id"))
                .isNotEqualTo(id);
        TestService.bean(Simulations.class).removeExpired();
        assertThat(TestService.bean(Catalogue.class).find(sweptKey.tenant(), "swept"))
                .isEmpty();
    }

    private static List<String> names(JsonObject page) {
        return page.objects("items").stream().map(item -> item.string("name")).toList();
    }
}
