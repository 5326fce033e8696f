package dev.kubesim.service.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;

@OnBothDatabases
final class ClassTest {
    private final Client instructor = TestScenario.newTenant();

    private List<TestLab> create(String... students) {
        return TestScenario.labsOf(
                instructor,
                instructor
                        .post("/classes", TestScenario.classRequest("monday", students))
                        .expect(201));
    }

    private List<String> states() {
        return instructor.get("/simulations?limit=1000").expect(200).objects("items").stream()
                .map(lab -> lab.string("state"))
                .toList();
    }

    private List<JsonObject> act(Object... fields) {
        return instructor
                .post("/classes/monday/actions", JsonObject.of(fields))
                .expect(200)
                .objects("results");
    }

    @Test
    void twoHundredLabsAreMadeInOneCallAndStayUnloadedUntilUsed() {
        List<TestLab> labs = create(IntStream.range(0, 200)
                .mapToObj(number -> "student" + number + "@example.com")
                .toArray(String[]::new));

        instructor.stream("GET", "/classes/monday/events/stream", "").close();
        assertThat(instructor.get("/classes/monday/progress").expect(200).objects("students"))
                .hasSize(200);
        assertThat(states()).hasSize(200).containsOnly("hibernated");

        assertThat(labs.get(199).run("kubectl get deployments -o name")).isEqualTo("deployment.apps/broken\n");
        labs.get(199).client().get(labs.get(0).path("")).expect(404);
        assertThat(states()).containsOnlyOnce("live");
    }

    @Test
    void aClassThatPassesTheQuotaLeavesNothingBehind() {
        String tenant = instructor.get("/me").expect(200).string("tenant");
        TestService.admin()
                .send("PATCH", "/tenants/" + tenant, JsonObject.of("quota", JsonObject.of("simulations", 2)))
                .expect(200);

        assertThat(instructor
                        .post("/classes", TestScenario.classRequest("monday", "a", "b", "c"))
                        .refusal(403))
                .contains("quota.simulations");

        assertThat(states()).isEmpty();
        assertThat(instructor.get("/classes").expect(200).objects("items")).isEmpty();
        assertThat(instructor.get("/tokens").expect(200).objects("items")).hasSize(1);
    }

    @Test
    void progressShowsWhoIsStuckAndWhyAndItsCsvRunsNoFormula() throws IOException {
        List<TestLab> labs = create("=cmd()", "kim", "sam");
        labs.get(0).exec("echo '+1+1;=2' >&2; false");
        labs.get(1).exec("echo '+1+1;=2' >&2; false");
        labs.get(2).run("hint; kubectl create configmap first; sleep 10");

        JsonObject progress = instructor.get("/classes/monday/progress").expect(200);

        JsonObject first = progress.objects("objectives").get(0);
        assertThat(first.integer("done")).isOne();
        assertThat(first.objects("commonErrors")).containsExactly(JsonObject.of("message", "+1+1;=2", "count", 2));
        assertThat(progress.objects("students"))
                .extracting(row -> row.string("subject") + " " + row.integer("score") + " " + row.integer("hintsTaken")
                        + " " + row.string("currentObjective"))
                .containsExactly("=cmd() 0 0 first", "kim 0 0 first", "sam 8 1 second");
        assertThat(progress.objects("students").get(1).array("diagnosis").toString())
                .contains("no-such-image");
        String csv = instructor
                .send("GET", "/classes/monday/progress", "", "Accept", "text/csv")
                .body()
                .text();
        var row = CSVParser.parse(csv, CSVFormat.RFC4180.builder().setHeader().get())
                .getRecords()
                .get(0);
        assertThat(List.of(row.get("subject"), row.get("lastError"), row.get("objective:second")))
                .containsExactly("'=cmd()", "'+1+1;'=2", "locked");
    }

    @Test
    void oneStreamCarriesEveryLabAndResumesFromItsOwnCursor() {
        List<TestLab> labs = create("kim", "sam");
        String path = "/classes/monday/events/stream?type=command";
        String cursor;
        try (EventSource stream = instructor.stream("GET", path, "")) {
            labs.get(1).run("echo one");
            labs.get(0).run("echo two");
            labs.get(1).run("echo three");
            cursor = stream.next().id();
        }

        try (EventSource resumed = instructor.stream("GET", path, "", "Last-Event-ID", cursor)) {
            assertThat(List.of(resumed.next(), resumed.next()))
                    .extracting(frame ->
                            frame.data().string("subject") + ": " + frame.data().string("message"))
                    .containsExactly("kim: echo two", "sam: echo three");
        }
    }

    @Test
    void aStreamThatBreaksBeforeItsFirstEventResumesFromItsHeartbeat() {
        TestLab lab = create("kim").get(0);
        lab.run("echo before");
        for (String path : List.of("/classes/monday", lab.path(""))) {
            String stream = path + "/events/stream?type=command";
            String cursor;
            try (EventSource fromNow = instructor.stream("GET", stream, "")) {
                cursor = fromNow.nextHeartbeat();
            }
            lab.run("echo away from " + path);

            try (EventSource resumed = instructor.stream("GET", stream, "", "Last-Event-ID", cursor)) {
                assertThat(resumed.next().data().string("message")).isEqualTo("echo away from " + path);
            }
        }
    }

    @Test
    void theStreamResumesInTheMiddleOfABurst() {
        TestLab lab = create("kim").get(0);
        lab.run("kubectl create deployment web --image=nginx:1.27 --replicas=100; sleep 30");
        List<JsonObject> history = lab.events("");
        assertThat(history).hasSizeGreaterThan(450);

        try (EventSource resumed =
                instructor.stream("GET", "/classes/monday/events/stream", "", "Last-Event-ID", "37")) {
            for (JsonObject event : history.subList(37, history.size())) {
                assertThat(resumed.next().data().without("subject").without("simulation"))
                        .isEqualTo(event);
            }
        }
    }

    @Test
    void anActionReportsOnEachLab() {
        List<TestLab> labs = create("kim", "sam");
        TestLab sam = labs.get(1);
        labs.get(0).run("kubectl run target --image=nginx:1.27; sleep 10");
        sam.run("kubectl delete deployment broken; kubectl create configmap first; sleep 10");

        assertThat(act(
                        "action",
                        "fault",
                        "fault",
                        JsonObject.of("type", "pod-kill", "target", JsonObject.of("pod", "target"))))
                .extracting(result ->
                        result.bool("ok") + " " + result.string("error").contains("target"))
                .containsExactly("true false", "false true");
        assertThat(act("action", "fault", "fault", JsonObject.of("type", "node-restore")))
                .hasSize(2)
                .allSatisfy(result -> assertThat(result.string("unchanged")).startsWith("no node has"));
        act("action", "pause", "students", List.of("sam"));
        assertThat(labs).extracting(lab -> lab.get("/clock").string("mode")).containsExactly("onDemand", "paused");
        act("action", "resume");
        act("action", "message", "message", "Ten minutes left.");
        act("action", "reset");

        assertThat(sam.get("/clock").string("mode")).isEqualTo("onDemand");
        assertThat(sam.events("type=scenario"))
                .extracting(event -> event.string("message"))
                .contains("Ten minutes left.");
        assertThat(sam.run("kubectl get deployments -o name")).isEqualTo("deployment.apps/broken\n");
        assertThat(sam.get("/progress").integer("score")).isEqualTo(10);
        assertThat(instructor
                        .post("/classes/monday/actions", JsonObject.of("action", "message"))
                        .refusal(400))
                .startsWith("message:");
    }

    @Test
    void studentsComeAndGoWithTheirLabsAndTokens() {
        TestLab sam = create("sam").get(0);
        List<TestLab> added = TestScenario.labsOf(
                instructor,
                instructor
                        .post(
                                "/classes/monday/students",
                                Bytes.utf8("Email\r\nSám\r\n李\r\n"),
                                "Content-Type",
                                "text/csv")
                        .expect(201));
        assertThat(added).extracting(TestLab::name).allMatch(name -> name.matches("monday-(sam-)?[0-9a-f]{6}"));
        instructor
                .post("/classes/monday/students", JsonObject.of("students", List.of("new", "sam")))
                .expect(409);

        String token = instructor
                .post("/classes/monday/students/sam/token", "")
                .expect(201)
                .string("token");
        sam.client().get("/me").expect(401);
        instructor.as(token).get(sam.path("/progress")).expect(200);
        instructor.delete("/classes/monday/students/sam").expect(204);
        instructor.as(token).get("/me").expect(401);
        assertThat(instructor.get("/classes/monday").expect(200).integer("size"))
                .isEqualTo(2);

        added.get(0).run("true");
        instructor.delete("/classes/monday").expect(204);
        added.get(1).client().get("/me").expect(401);
        assertThat(states()).isEmpty();
    }

    @Test
    void aRepeatedCreationGivesTheSameClassWithNewTokens() {
        JsonObject request = TestScenario.classRequest("monday", "kim", "sam");
        List<TestLab> first = TestScenario.labsOf(
                instructor,
                instructor.post("/classes", request, "Idempotency-Key", "1").expect(201));
        List<TestLab> second = TestScenario.labsOf(
                instructor,
                instructor.post("/classes", request, "Idempotency-Key", "1").expect(201));

        first.forEach(lab -> lab.client().get(lab.path("")).expect(401));
        assertThat(second).extracting(lab -> lab.get("").string("owner")).containsExactly("kim", "sam");
        instructor.post("/classes", request).expect(409);
    }
}
