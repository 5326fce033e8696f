package dev.kubesim.service.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Whose work counts as the student's, and what a student may learn of the rest. */
final class ActorsAndSecretsTest {
    private static final String SCENARIO = """
            title: Hidden trouble
            briefing: Find out.
            allow: [export]
            setup: |
              kubectl create deployment web --image=nginx:1.27 --port=80
              kubectl create service clusterip web --tcp=80:81
              kubectl rollout status deployment/web
            traffic: {visitors: {url: "http://web/", requestsPerSecond: 5}}
            incidents:
              - id: power-cut
                afterSeconds: 10
                message: Something has happened.
                fault: {type: node-kill, target: {node: node-3}}
                script: "terraform apply; kubectl create configmap planted; sleep 600 # top-secret script"
            objectives:
              - id: look
                title: Look at the nodes
                checks: [{cel: "history.commands.exists(c, c.script.contains('get nodes'))"}]
                hints: [{text: A top-secret hint., cost: 2}]
                solution: kubectl get nodes
            """;

    private final Client instructor = TestService.newTenant();
    private final TestLab sam = enrol();
    private final TestLab visited = new TestLab(instructor, sam.name());

    @Test
    void anInstructorsCommandsAndHintsAreNotTheStudents() {
        visited.exec("kubectl get nodes; kubectl get pod missing");
        assertThat(visited.post("/hints").expect(200).integer("cost")).isZero();
        assertThat(visited.run("hint")).contains("A top-secret hint.");

        JsonObject row = instructor
                .get("/classes/monday/progress")
                .expect(200)
                .objects("students")
                .get(0);
        assertThat(row.keys()).doesNotContain("lastActivity", "lastFailedCommand");
        assertThat(List.of(row.integer("score"), row.integer("hintsTaken"))).containsOnly(0);
        assertThat(exported(sam)).doesNotContain("top-secret", "get pod missing");

        sam.post("/hints").expect(200);
        sam.run("kubectl get nodes");
        assertThat(sam.get("/progress").integer("score")).isEqualTo(8);
    }

    @Test
    void aStudentGetsHerOwnNoticesButNotThoseOfAnIncidentOrAnInstructor() {
        visited.exec("ansible all");
        sam.exec("git status; sleep 20; flux check; flux check");

        JsonObject first = sam.get("/notices?limit=1");
        JsonObject second = sam.get("/notices?limit=1&after=" + first.string("next"));

        assertThat(first.objects("items").get(0).string("message")).startsWith("git ");
        assertThat(second.objects("items").get(0).string("message")).startsWith("flux ");
        assertThat(second.objects("items").get(0).integer("count")).isEqualTo(2);
        assertThat(second.string("next")).isEmpty();
        assertThat(sam.get("/overview").object("counters").integer("notices")).isEqualTo(3);
        assertThat(visited.get("/notices").toString()).contains("ansible", "terraform");
        assertThat(exported(sam)).contains("flux is not").doesNotContain("ansible", "terraform");
    }

    @Test
    void aForkHasTheScoreOfItsMoment() {
        sam.run("true");
        long start = visited.lastEventId();
        sam.post("/snapshots", "name", "start").expect(201);
        sam.post("/hints").expect(200);
        long hinted = visited.lastEventId();
        sam.run("kubectl get nodes");

        assertThat(standingAt("a", JsonObject.of("atEvent", start))).isEqualTo("0 with 0 hints");
        assertThat(standingAt("b", JsonObject.of("snapshot", "start"))).isEqualTo("0 with 0 hints");
        assertThat(standingAt("c", JsonObject.of("atEvent", hinted))).isEqualTo("0 with 1 hints");
        assertThat(standingAt("d", JsonObject.EMPTY)).isEqualTo("8 with 1 hints");
    }

    @Test
    void eachChangeIsCreditedToTheScriptThatMadeIt() {
        sam.run("(sleep 15; kubectl create configmap late) &");
        visited.run("sleep 20");

        assertThat(authorOf("planted")).isEqualTo("scenario, scenario, ");
        assertThat(authorOf("late")).isEqualTo("sam, student, (sleep 15; kubectl create configmap late) &");
    }

    @Test
    void aStudentSeesSymptomsAndNeitherCausesNorFaults() {
        sam.run("sleep 20");
        visited.run("kubectl label service web broken=on-purpose # top-secret command");
        String cause = visited.get("/traffic").objects("items").get(0).string("reason");
        assertThat(cause).isNotEmpty();
        assertThat(seenBy(visited)).contains(cause, "node-kill", "power-cut", "poweredOn", "top-secret command");

        assertThat(seenBy(sam))
                .contains("Something has happened.", "sleep 20")
                .doesNotContain(cause, "node-kill", "power-cut", "poweredOn", "top-secret");
    }

    @Test
    void anInstructorsCommandCannotBeReadOrTypedInto() {
        try (EventSource command = visited.execStream("cat")) {
            String id = command.next().data().string("id");

            sam.client().get(sam.path("/commands/" + id + "/stream")).expect(404);
            sam.post("/commands/" + id + "/stdin", "text", "typed").expect(404);
            sam.client().delete(sam.path("/commands/" + id)).expect(404);
        }
    }

    @Test
    void anInstructorsProcessesAreNotAmongTheStudents() {
        sam.run("sleep 1111 &");
        visited.post("/exec", "command", "sleep 4242 &", "terminal", "hers").expect(200);

        assertThat(sam.run("ps aux; cat /proc/[0-9]*/cmdline"))
                .contains("sleep 1111")
                .doesNotContain("4242");
        assertThat(visited.run("ps aux")).contains("sleep 1111", "sleep 4242");
    }

    @Test
    void aStudentsExportHoldsNoRunningScriptOfTheScenario() {
        sam.run("sleep 20");

        assertThat(exported(visited)).contains("sleep 600");
        assertThat(exported(sam)).contains("planted").doesNotContain("top-secret", "sleep 600", "create configmap");
    }

    private static String seenBy(TestLab lab) {
        List<JsonObject> history = lab.events("");
        List<Object> seen = new ArrayList<>(List.of(
                history,
                lab.get("/overview"),
                lab.get("/traffic"),
                lab.get("/object-history?object=service/web"),
                lab.run("history")));
        try (EventSource stream = lab.follow("after=0")) {
            seen.addAll(stream.until(frame -> frame.data().equals(Iterables.getLast(history))));
        }
        return seen.toString();
    }

    private static String exported(TestLab lab) {
        JsonObject file = JsonText.parse(
                        lab.client().get(lab.path("/export")).body().text())
                .asObject();
        try (InputStream state =
                Gzip.expanding(Bytes.copyOf(Base64.getDecoder().decode(String.join("", file.strings("state")))))) {
            return new String(state.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String standingAt(String name, JsonObject from) {
        JsonObject progress = visited.fork(name, from).get("/progress");
        return progress.integer("score") + " with "
                + progress.objects("objectives").get(0).objects("hints").size() + " hints";
    }

    private String authorOf(String configMap) {
        JsonObject change = visited.get("/object-history?object=configmap/" + configMap)
                .objects("items")
                .get(0);
        return String.join(", ", change.string("actor"), change.string("role"), change.string("command"));
    }

    private TestLab enrol() {
        instructor.send("PUT", "/scenarios/maps", Bytes.utf8(SCENARIO)).expect(200);
        return TestScenario.labsOf(
                        instructor,
                        instructor
                                .post("/classes", TestScenario.classRequest("monday", "sam"))
                                .expect(201))
                .get(0);
    }
}
