package dev.kubesim.service.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;

/** What an instructor or a scenario has done to a lab, its student cannot undo. */
@OnBothDatabases
final class OversightTest {
    private static final JsonObject KILL =
            JsonObject.of("type", "node-kill", "target", JsonObject.of("node", "node-2"));

    private final Client instructor = TestService.newTenant();
    private final TestLab sam = enrol();
    private final TestLab visited = new TestLab(instructor, sam.name());

    @Test
    void aPauseHoldsThroughHibernationUntilAnInstructorResumes() {
        sam.post("/snapshots", "name", "mine").expect(201);
        act("pause");
        TestService.hibernate(visited);

        assertThat(sam.get("/clock").get("held")).isEqualTo(Json.of(true));
        sam.client()
                .send("PATCH", sam.path("/clock"), JsonObject.of("mode", "running"))
                .expect(403);
        sam.post("/clock/advance", "seconds", 1).expect(403);
        sam.post("/restore", "snapshot", "mine").expect(403);
        visited.advance(1);

        act("resume");
        sam.setClock("paused", 1);
        sam.advance(1);
    }

    @Test
    void aFaultCanBeNeitherHealedNorEndedNorRestoredAway() {
        sam.post("/snapshots", "name", "before").expect(201);
        sam.run("true");
        long before = visited.lastEventId();
        String id = visited.client().post(sam.path("/chaos"), KILL).expect(201).string("id");
        sam.post("/snapshots", "name", "after").expect(201);

        sam.client().delete(sam.path("/chaos/" + id)).expect(403);
        sam.post("/chaos", "type", "node-restore").expect(403);
        sam.post("/restore", "snapshot", "before").expect(403);
        sam.post("/restore", "atEvent", before).expect(403);
        sam.post("/restore", "snapshot", "after").expect(200);
        sam.post("/restore", "snapshot", "before").expect(403);

        String own = sam.client().post(sam.path("/chaos"), KILL).expect(201).string("id");
        sam.client().delete(sam.path("/chaos/" + own)).expect(204);
        assertThat(visited.get("/overview").objects("nodes").get(1).get("poweredOn"))
                .isEqualTo(Json.of(false));
    }

    @Test
    void anInstructorsWriteStaysAndHerLookAroundBarsNothing() {
        sam.post("/snapshots", "name", "before").expect(201);
        visited.run("kubectl get pods -A; kubectl describe service web");
        sam.post("/restore", "snapshot", "before").expect(200);

        visited.run("kubectl delete service web");

        sam.post("/restore", "snapshot", "before").expect(403);
    }

    @Test
    void aMessageOutlivesARestoreOnce() {
        sam.post("/snapshots", "name", "before").expect(201);
        instructor
                .post("/classes/monday/actions", JsonObject.of("action", "message", "message", "Ten minutes left."))
                .expect(200);

        sam.post("/restore", "snapshot", "before").expect(200);
        sam.post("/snapshots", "name", "after").expect(201);
        assertThat(sam.run("progress")).containsOnlyOnce("Ten minutes left.");
        sam.post("/restore", "snapshot", "after").expect(200);
        assertThat(sam.run("progress")).containsOnlyOnce("Ten minutes left.");
    }

    @Test
    void aResetKeepsWhatItReplacesAndSaysSo() {
        sam.run("echo essay > answer.txt");
        sam.post("/snapshots", "name", "before-reset-1").expect(201);

        assertThat(act("reset").string("snapshot")).isEqualTo("before-reset-2");

        assertThat(sam.exec("cat answer.txt").integer("exitCode")).isOne();
        assertThat(sam.run("progress")).contains("was reset by instructor", "your files", "before-reset-2");
        sam.post("/restore", "snapshot", "before-reset-1").expect(403);
        sam.client().delete(sam.path("/snapshots/before-reset-2")).expect(403);
        visited.post("/restore", "snapshot", "before-reset-2").expect(200);
        assertThat(sam.run("cat answer.txt")).isEqualTo("essay\n");
    }

    @Test
    void theScenariosTrafficIsOutOfReach() {
        JsonObject elsewhere = JsonObject.of("url", "http://other/", "requestsPerSecond", 1);

        sam.client().delete(sam.path("/traffic/visitors")).expect(403);
        sam.client().send("PUT", sam.path("/traffic/visitors"), elsewhere).expect(403);
        sam.post("/chaos", "type", "load-stop").expect(403);
        sam.post("/chaos", "type", "load-spike", "factor", 0.001).expect(403);

        sam.post("/chaos", "type", "load-spike").expect(201);
        sam.client().send("PUT", sam.path("/traffic/mine"), elsewhere).expect(200);
        sam.client().delete(sam.path("/traffic/mine")).expect(204);
    }

    @Test
    void aCommandThatARestoreCutsShortIsInTheHistoryWithTheRestore() {
        sam.setClock("paused", 1);
        sam.post("/snapshots", "name", "clean").expect(201);
        try (EventSource command = sam.execStream("kubectl delete service web; sleep 1000")) {
            command.next();
            sam.post("/restore", "snapshot", "clean").expect(200);
        }

        assertThat(visited.events("type=command"))
                .extracting(event -> event.object("data").string("actor") + ": " + event.string("message"))
                .containsExactly("sam: kubectl delete service web; sleep 1000", "sam: restore to snapshot clean");
    }

    private JsonObject act(String action) {
        JsonObject result = instructor
                .post("/classes/monday/actions", JsonObject.of("action", action))
                .expect(200)
                .objects("results")
                .get(0);
        assertThat(result.string("error")).isEmpty();
        return result;
    }

    private TestLab enrol() {
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.FILE.replaceFirst("setup: .*", """
                allow: [chaos]
                setup: kubectl create deployment web --image=nginx:1.27 --port=80; kubectl expose deployment web; sleep 30
                traffic: {visitors: {url: "http://web/", requestsPerSecond: 5}}""")))
                .expect(200);
        return TestScenario.labsOf(
                        instructor,
                        instructor
                                .post("/classes", TestScenario.classRequest("monday", "sam"))
                                .expect(201))
                .get(0);
    }
}
