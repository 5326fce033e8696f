package dev.kubesim.service.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnBothDatabases
final class RewindTest {
    private final TestLab lab = TestLab.create();

    @Test
    void theMomentBeforeAnEventHasNothingOfWhatItDid() {
        String start = lab.digest();
        long first = did("kubectl create configmap a; sleep 30; kubectl create configmap b");
        lab.advance(45);
        String beforeEdit = lab.digest();
        JsonObject edit =
                lab.exec("kubectl create configmap c; kubectl edit configmap c").object("edit");
        lab.post("/edits/" + edit.string("id"), "content", edit.string("content") + "data: {x: y1}\n")
                .expect(200);
        long edited = latest("type=command");
        String beforeFault = lab.digest();
        lab.post("/chaos", "type", "node-kill").expect(201);
        long fault = latest("type=chaos");
        String end = lab.digest();

        assertThat(digestAt("atEvent", 0)).isEqualTo(start);
        assertThat(digestAt("beforeEvent", first)).isEqualTo(start);
        assertThat(digestAt("beforeEvent", edited)).isEqualTo(beforeEdit);
        assertThat(digestAt("beforeEvent", fault)).isEqualTo(beforeFault);
        lab.post("/restore", "beforeEvent", first).expect(200);
        assertThat(maps()).isEmpty();
        assertThat(digestAt("beforeEvent", latest("type=command"))).isEqualTo(end);
        assertThat(lab.post("/restore", "beforeEvent", 1, "atEvent", 1).refusal(400))
                .contains("only one");
    }

    @Test
    void aCommandThatBeganInAnEarlierTimelineIsUndoneWhole() {
        String start = lab.digest();
        lab.run("kubectl create deployment web --image=nginx:1.27; sleep 30");
        lab.post("/restore", "atEvent", latest("type=scheduling")).expect(200);
        lab.advance(60);

        assertThat(digestAt("beforeEvent", latest("type=command&search=sleep&abandoned=false")))
                .isEqualTo(start);
    }

    @Test
    void onlyWhatLedToThePresentIsNotAbandoned() {
        long a = did("kubectl create configmap a");
        long b = did("kubectl create configmap b");
        lab.post("/restore", "atEvent", a).expect(200);
        long c = did("kubectl create configmap c");
        did("kubectl create configmap d");
        expectKept("a", "c", "d");
        lab.post("/restore", "atEvent", c).expect(200);
        expectKept("a", "c");
        lab.post("/restore", "atEvent", b).expect(200);
        did("kubectl create configmap e");
        TestService.hibernate(lab);
        expectKept("a", "b", "e");
        lab.post("/restore", "atEvent", 0).expect(200);
        expectKept();
    }

    @Test
    void theLatestEventsAreTheHistoryBackwards() {
        lab.run("kubectl create deployment web --image=nginx:1.27 --replicas=60; sleep 30");
        List<JsonObject> backwards = new ArrayList<>();
        for (String query = "limit=170"; ; ) {
            JsonObject page = lab.get("/events/latest?" + query);
            backwards.addAll(page.objects("items"));
            if (page.string("next").isEmpty()) {
                break;
            }
            query = "limit=170&before=" + page.string("next");
        }
        assertThat(backwards).hasSizeGreaterThan(340).isEqualTo(Lists.reverse(lab.events("limit=1000")));
    }

    private void expectKept(String... names) {
        assertThat(Lists.reverse(
                        lab.get("/events/latest?type=command&abandoned=true").objects("items")))
                .filteredOn(event ->
                        !event.bool("abandoned") && event.string("message").contains("create"))
                .map(event -> event.string("message").replace("kubectl create configmap ", ""))
                .containsExactly(names);
        assertThat(lab.get("/events/latest?abandoned=false&search=CREATE+configmap")
                        .objects("items"))
                .hasSize(names.length);
        assertThat(maps()).containsExactly(names);
    }

    private List<String> maps() {
        return lab.run("kubectl get configmaps -o name")
                .lines()
                .map(line -> line.replace("configmap/", ""))
                .filter(name -> !name.startsWith("kube-"))
                .toList();
    }

    private long did(String command) {
        lab.run(command);
        return latest("type=command");
    }

    /** Looking at the ConfigMaps is a command too, and is passed over. */
    private long latest(String query) {
        return lab.get("/events/latest?" + query).objects("items").stream()
                .filter(event -> !event.string("message").startsWith("kubectl get"))
                .findFirst()
                .orElseThrow()
                .longInteger("id", 0);
    }

    private String digestAt(String side, long event) {
        return lab.fork(TestService.uniqueName(), JsonObject.of(side, event)).digest();
    }
}
