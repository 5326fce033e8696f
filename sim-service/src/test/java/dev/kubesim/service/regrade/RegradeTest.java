package dev.kubesim.service.regrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.Eventually;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.Regrades;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A mended check changes the marks that it should, and no others; and an attempt can be stepped through. */
@OnBothDatabases
final class RegradeTest {
    private static final String WEEK = "/classes/c/assignments/week";

    /** It wrongly refuses "True", and takes "passing" from anyone who makes a ConfigMap of any name. */
    private static final String FLAWED = """
            title: Flawed
            variables: {name: {between: [1000, 999999999]}}
            briefing: n${{ name }}
            constraints: [{id: tidy, title: Tidy, cel: "!('mess' in configmap)", cost: 1}]
            objectives:
              - id: flag
                title: Flag
                checks: [{cel: "configmap['n${{ name }}'].data.on == 'true'"}]
                hints: [{text: Try., cost: 2}]
                solution: kubectl create configmap n${{ name }} --from-literal=on=true
              - id: passing
                title: Passing
                checks: [{cel: "'brief' in configmap"}]
                solution: kubectl create configmap brief
              - id: why
                title: Why
                judged: atSubmission
                checks: [{question: {text: Why, answers: [because]}}]
                solution: answer why because
            """;

    private static final String MENDED =
            FLAWED.replace("== 'true'", "in ['true', 'True']").replace("[because]", "[because, since]");

    private final Client instructor = TestService.newTenant();
    private final Map<String, String> tokens = new HashMap<>();

    private void open(String mode) {
        store(FLAWED);
        JsonObject week = JsonObject.of(
                "name", "week", "scenario", "flawed", "mode", mode, "clock", JsonObject.of("mode", "onDemand"));
        instructor
                .post(
                        "/classes",
                        JsonObject.of(
                                "name", "c", "students", List.of("ann", "bob", "cy"), "assignments", List.of(week)))
                .expect(201)
                .objects("students")
                .forEach(student -> tokens.put(student.string("subject"), student.string("token")));
    }

    private void store(String file) {
        instructor.send("PUT", "/scenarios/flawed", Bytes.utf8(file)).expect(200);
    }

    private TestLab start(String subject) {
        Client student = instructor.as(tokens.get(subject));
        return new TestLab(
                student, student.post(WEEK + "/attempts", "").expect(201).string("simulation"));
    }

    private static String flag(TestLab lab, String value) {
        return "kubectl create configmap " + lab.get("/scenario").string("briefing") + " --from-literal=on=" + value;
    }

    private List<Integer> grades() {
        return instructor.get("/classes/c/grades").expect(200).objects("items").stream()
                .map(row -> (int) Double.parseDouble(
                        row.at("assignments", "week").get("score").asText()))
                .toList();
    }

    private static List<String> findings(JsonObject regrade) {
        return regrade.objects("items").stream()
                .map(item -> item.string("subject") + " " + item.string("method") + " "
                        + item.object("before").integer("score") + ">"
                        + item.object("after").integer("score"))
                .toList();
    }

    private void recordAsAnotherEngines(TestLab lab) {
        TestService.hibernate(new TestLab(instructor, lab.name()));
        TestService.bean(JdbcClient.class)
                .sql("UPDATE checkpoint SET engine_version = 'earlier' WHERE simulation_id = ?")
                .param(TestService.keyOf(new TestLab(instructor, lab.name())).id())
                .update();
    }

    @Test
    void aReplayFindsWhatWasOnlyBrieflySoThroughRestoresAndAfterTheLabIsGone() {
        open("practice");
        TestLab ann = start("ann");
        ann.post("/snapshots", "name", "start").expect(201);
        ann.run("hint; kubectl create configmap mess; " + flag(ann, "True") + " && kubectl delete configmap --all");
        ann.post("/restore", "snapshot", "start").expect(200);
        ann.run("kubectl create configmap brief; sleep 5");
        ann.post("/answers", "objective", "why", "answer", "since").expect(200);
        ann.post("/submit").expect(200);
        instructor.delete(ann.path("")).expect(204);
        TestLab bob = start("bob");
        bob.run(flag(bob, "True") + "; submit");
        instructor.send("PUT", WEEK + "/marks/bob", JsonObject.of("score", 4)).expect(200);
        TestLab cy = start("cy");
        cy.run(flag(cy, "True") + "; kubectl delete configmap --all");

        assertThat(Regrades.preview(instructor, WEEK).integer("changed"))
                .as("under the same file")
                .isZero();
        store(MENDED);
        JsonObject preview = Regrades.preview(instructor, WEEK);
        assertThat(findings(preview)).containsExactly("ann replay 7>27", "bob replay 0>10", "cy replay 0>10");
        assertThat(preview.objects("grades"))
                .map(grade -> grade.string("subject"))
                .containsExactly("ann", "cy");
        assertThat(grades()).containsExactly(7, 4, 0);

        cy.run("kubectl create configmap brief");
        Regrades.apply(instructor, WEEK, preview);
        assertThat(grades()).containsExactly(27, 4, 20);
        assertThat(bob.get("/progress").integer("score")).isEqualTo(10);
        assertThat(cy.run("answer why since; submit")).contains("30 of 30");
        assertThat(instructor.get("/audit?limit=1000").expect(200).objects("items").stream()
                        .flatMap(entry -> entry.objects("changes").stream()))
                .anyMatch(change -> change.string("student").equals("ann")
                        && change.string("was").equals("7")
                        && change.string("became").equals("27"));
        assertThat(Regrades.preview(instructor, WEEK).integer("changed")).isZero();
    }

    @Test
    void whereReplayIsRuledOutTheStateIsJudgedAndAnUnchangedObjectiveKeepsItsMark() {
        open("practice");
        List<TestLab> labs = Stream.of("ann", "bob", "cy").map(this::start).toList();
        for (TestLab lab : labs) {
            lab.run("kubectl create configmap brief; kubectl delete configmap brief; answer why since; "
                    + flag(lab, "True"));
        }
        labs.get(0).post("/snapshots", "name", "now").expect(201);
        labs.get(0).post("/restore", "snapshot", "now").expect(200);
        instructor.delete(labs.get(1).path("/history")).expect(204);
        labs.forEach(lab -> lab.post("/submit").expect(200));
        recordAsAnotherEngines(labs.get(0));
        recordAsAnotherEngines(labs.get(2));

        store(MENDED);
        JsonObject preview = Regrades.preview(instructor, WEEK);

        assertThat(findings(preview)).containsExactly("ann state 10>30", "bob state 10>30", "cy replay 10>30");
        assertThat(preview.objects("items").get(0).string("reason")).contains("another version of the engine");
        assertThat(preview.objects("items").get(1).string("reason")).contains("history has been deleted");
        JsonObject steps = instructor.get(WEEK + "/attempts/ann/1/replay").expect(200);
        assertThat(steps.string("method")).isEqualTo("history");
        assertThat(steps.objects("items"))
                .anyMatch(step -> step.string("command").startsWith("kubectl create configmap brief"));
        instructor.get(WEEK + "/attempts/ann/1/replay/1").expect(409);
        instructor
                .get(WEEK + "/attempts/ann/1/replay/" + steps.integer("total"))
                .expect(200);
    }

    @Test
    void aRegradeMayNotRaiseAHintsPriceNorBeAppliedOnceAnotherHasReplacedIt() {
        open("practice");
        store(FLAWED.replace("cost: 2", "cost: 3"));
        assertThat(instructor.post(WEEK + "/regrades", "").refusal(400)).contains("may not raise");
        store(MENDED + "setup: 'false'");
        assertThat(instructor.post(WEEK + "/regrades", "").refusal(400)).contains("setup");
        store(MENDED);
        String first = Regrades.preview(instructor, WEEK).string("id");
        JsonObject second = Regrades.preview(instructor, WEEK);
        instructor.post(WEEK + "/regrades/" + first + "/apply", "").expect(404);

        Regrades.apply(instructor, WEEK, second);
        TestLab ann = start("ann");
        assertThat(ann.run(flag(ann, "True") + "; progress")).contains("10 of 30");
    }

    private void makeDueInAnHour() {
        Instant due = TestService.CLOCK.instant().plus(Duration.ofHours(1));
        JsonObject rules = JsonObject.of("name", "week", "dueAt", due.toString(), "latePercentPerDay", 50);
        instructor
                .send("PATCH", "/classes/c", JsonObject.of("assignments", List.of(rules)))
                .expect(200);
    }

    @AfterEach
    void resetClock() {
        TestService.CLOCK.reset();
    }

    /** Ann worked in time and only looked later, Bob worked late, and Cy did again late what had been refused in time. */
    @ParameterizedTest
    @CsvSource({"replay, live, 10", "replay, ended, 10", "replay, deleted, 10", "state, live, 5", "state, ended, 5"})
    void unsubmittedWorkIsLateByWhenItEarnedItsPointsUnderTheMendedFile(String method, String lab, int cysMark) {
        open("practice");
        makeDueInAnHour();
        List<TestLab> labs = Stream.of("ann", "bob", "cy").map(this::start).toList();
        labs.get(0).run(flag(labs.get(0), "True"));
        labs.get(1).run("kubectl get configmaps");
        labs.get(2).run(flag(labs.get(2), "True"));
        TestService.CLOCK.advance(Duration.ofHours(2));
        labs.get(0).run("kubectl get configmaps");
        labs.get(1).run(flag(labs.get(1), "True"));
        labs.get(2).run("kubectl delete configmap --all; " + flag(labs.get(2), "true"));
        for (TestLab each : labs) {
            if (method.equals("state")) {
                instructor.delete(each.path("/history")).expect(204);
            }
            if (lab.equals("ended")) {
                instructor.post(each.path("/submit"), "").expect(200);
                TestService.hibernate(new TestLab(instructor, each.name()));
            } else if (lab.equals("deleted")) {
                instructor.delete(each.path("")).expect(204);
            }
        }
        assertThat(grades()).containsExactly(0, 0, 5);
        assertThat(Regrades.preview(instructor, WEEK).objects("grades")).isEmpty();

        store(MENDED);
        JsonObject preview = Regrades.preview(instructor, WEEK);
        assertThat(preview.objects("items"))
                .allMatch(item -> item.string("method").equals(method));
        assertThat(preview.objects("items").get(1).object("after").integer("daysLate"))
                .isEqualTo(1);
        assertThat(preview.objects("grades").get(1).get("after").asText()).matches("5(.0)?");
        Regrades.apply(instructor, WEEK, preview);

        assertThat(grades()).containsExactly(10, 5, cysMark);
    }

    @Test
    void aRegradeLeavesALateSubmissionLateAndDatesAnAnswerAndAFileByTheirOwnTime() {
        open("practice");
        makeDueInAnHour();
        List<TestLab> labs = Stream.of("ann", "bob", "cy").map(this::start).toList();
        labs.forEach(lab -> lab.run("kubectl create configmap brief"));
        TestService.CLOCK.advance(Duration.ofHours(2));
        labs.get(0).post("/submit").expect(200);
        labs.get(1).post("/answers", "objective", "why", "answer", "since").expect(200);
        labs.get(2).run("echo done > notes");
        for (TestLab lab : labs.subList(1, 3)) {
            instructor.delete(lab.path("/history")).expect(204);
            instructor.post(lab.path("/submit"), "").expect(200);
        }
        assertThat(grades()).containsExactly(5, 10, 10);

        store(MENDED + "  - {id: notes, title: Notes, checks: [{cel: \"'notes' in files\"}], solution: touch notes}\n");
        Regrades.apply(instructor, WEEK, Regrades.preview(instructor, WEEK));

        assertThat(grades()).containsExactly(5, 10, 10);
        assertThat(instructor.get("/classes/c/grades").expect(200).objects("items"))
                .map(row -> row.at("assignments", "week").integer("latePenalty"))
                .containsExactly(5, 10, 10);
    }

    @Test
    void anObjectiveThatNowWaitsForTheEndIsJudgedThoughTheLabWasDeletedUnsubmitted() {
        String continuous = FLAWED.replace("    judged: atSubmission\n", "");
        open("practice");
        store(continuous);
        Regrades.apply(instructor, WEEK, Regrades.preview(instructor, WEEK));
        TestLab ann = start("ann");
        ann.run("answer why because");
        instructor.delete(ann.path("")).expect(204);

        store(FLAWED);

        assertThat(findings(Regrades.preview(instructor, WEEK))).containsExactly("ann replay 10>10");
    }

    @Test
    void aCommandStandsBeforeWhatItWonWhateverElseHappenedWhileItRan() {
        open("practice");
        TestLab ann = start("ann");
        ann.post("/snapshots", "name", "start").expect(201);
        ann.setClock("paused", 1);
        try (TabClient slow = TabClient.open(ann, "slow");
                TabClient cut = TabClient.open(ann, "cut")) {
            slow.type("kubectl create configmap brief; sleep 5\r").untilShown("configmap/brief created");
            ann.run("echo meanwhile");
            ann.advance(10);
            cut.type(flag(ann, "true") + "; sleep 500\r").untilShown(" created");
            ann.advance(10);
            ann.post("/restore", "snapshot", "start").expect(200);
        }
        List<String> expected = List.of(
                "kubectl create configmap brief",
                "Achieved \"Passing\"",
                "echo meanwhile",
                "kubectl create configmap n",
                "Achieved \"Flag\"",
                "restore to snapshot");

        for (String method : List.of("replay", "history")) {
            JsonObject replay = instructor.get(WEEK + "/attempts/ann/1/replay").expect(200);
            assertThat(replay.string("method")).isEqualTo(method);
            assertThat(replay.objects("items").subList(0, expected.size()))
                    .zipSatisfy(
                            expected,
                            (step, start) -> assertThat(step.string("command")).startsWith(start));
            ann.run("echo a new version");
            recordAsAnotherEngines(ann);
        }
    }

    @Test
    void oneThatWasLeftHalfAppliedIsTakenUpAgain() throws IOException {
        open("practice");
        TestLab ann = start("ann");
        ann.run(flag(ann, "True") + "; submit");
        store(MENDED);
        UUID id = UUID.fromString(Regrades.preview(instructor, WEEK).string("id"));
        TestService.bean(JdbcClient.class)
                .sql("UPDATE regrade SET state = 'applying', worked_millis = 0 WHERE id = ?")
                .param(id)
                .update();

        TestService.bean(RegradeRuns.class).resumeAbandoned();

        Eventually.await("the new mark", () -> grades().get(0) == 10);
    }

    @Test
    void anExamIsSteppedThroughWithItsOutputItsClusterAndTheScoreThatItNeverShowed() {
        open("exam");
        TestLab ann = start("ann");
        ann.run("kubectl run web --image=nginx:1.27; sleep 20");
        ann.exec("kubectl create configmap brief; kubectl get pod nope");
        ann.run("kubectl delete pod web");
        ann.post("/submit").expect(200);
        instructor.delete(ann.path("")).expect(204);
        String replay = WEEK + "/attempts/ann/1/replay";

        List<JsonObject> steps = instructor.get(replay).expect(200).objects("items");

        assertThat(steps)
                .map(step -> step.string("output") + step.integer("exitCode") + " " + step.integer("score", -1))
                .containsExactly(
                        "pod/web created\n0 0",
                        "configmap/brief created\nError from server (NotFound): pods \"nope\" not found\n1 10",
                        "pod \"web\" deleted from default namespace\n0 10",
                        "0 10");
        assertThat(IntStream.of(0, 1, 3, 2))
                .map(step -> instructor
                        .get(replay + "/" + step + "?object=pod/web")
                        .expect(200)
                        .object("inspection")
                        .bool("exists"))
                .containsExactly(false, true, false, true);
        assertThat(instructor.get(replay + "?limit=1&after=1").expect(200).objects("items"))
                .containsExactly(steps.get(1));
        instructor.get(replay + "/5").expect(404);
    }
}
