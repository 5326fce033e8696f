package dev.kubesim.service.gradebook;

import static dev.kubesim.service.testing.TestClass.assignment;
import static dev.kubesim.service.testing.TestClass.pass;
import static dev.kubesim.service.testing.TestService.CLOCK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestClass;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

@OnBothDatabases
final class GradebookTest {
    private static final String FIRST = "kubectl create configmap first; sleep 10";
    private static final String BOTH = FIRST + "; kubectl create configmap second; sleep 10";

    @AfterEach
    void resetTheClock() {
        CLOCK.reset();
    }

    @Test
    void latenessIsThatOfTheLastWorkThatEarnedAndAnExtensionForgivesItAfterwards() {
        TestClass term = TestClass.create(
                List.of("early", "late"),
                assignment(
                        "week",
                        "dueAt",
                        CLOCK.in(ofHours(1)),
                        "closesAt",
                        CLOCK.in(ofDays(5)),
                        "latePercentPerDay",
                        12.5));
        TestLab early = term.start("early", "week");
        TestLab late = term.start("late", "week");
        early.run(BOTH);
        pass(ofHours(26));
        early.run("kubectl get configmaps");
        late.run(BOTH);
        pass(ofDays(7));

        assertThat(term.grade("early", "week").get("score").asText()).isEqualTo("20");
        JsonObject grade = term.grade("late", "week");
        assertThat(List.of(
                        grade.integer("score"),
                        grade.integer("latePenalty"),
                        grade.objects("attempts").get(0).integer("daysLate")))
                .containsExactly(15, 5, 2);

        term.extend("late", "week", "dueAt", CLOCK.in(ofDays(-7).minusHours(1))).expect(200);
        assertThat(term.grade("late", "week").get("score").asText()).isEqualTo("17.5");
    }

    @Test
    void theBestOrTheLastAttemptCountsAndARetakeTakesNothingAwayUntilItEnds() {
        TestClass term =
                TestClass.create(List.of("sam"), assignment("quiz", "attempts", 2, "minutes", 10, "counts", "last"));
        term.start("sam", "quiz").run(BOTH);
        pass(ofHours(1));
        term.start("sam", "quiz").run(FIRST);
        assertThat(term.grade("sam", "quiz").integer("score")).isEqualTo(20);

        pass(ofHours(1));
        assertThat(term.grade("sam", "quiz").integer("score")).isEqualTo(10);
        term.change("quiz", "counts", "best").expect(200);
        assertThat(List.of(
                        term.grade("sam", "quiz").integer("score"),
                        term.grade("sam", "quiz").integer("attempt")))
                .containsExactly(20, 1);
    }

    @Test
    void aRetakeNeverLowersAGradeThatHasManualPoints() {
        TestClass term = TestClass.create(List.of("sam"), assignment("quiz", "attempts", 2, "minutes", 10));
        term.start("sam", "quiz").run(FIRST);
        pass(ofHours(1));
        term.mark("sam", "quiz", "objectives", JsonObject.of("second", 10)).expect(200);
        TestLab retake = term.start("sam", "quiz");
        retake.post("/hints").expect(200);
        retake.run(BOTH);

        JsonObject grade = term.grade("sam", "quiz");
        assertThat(grade.objects("attempts"))
                .map(attempt -> attempt.integer("score"))
                .containsExactly(10, 18);
        assertThat(grade.integer("score")).isEqualTo(20);
    }

    @Test
    void anAttemptThatBeganLateIsLateWhoeverGivesItsPoints() {
        TestClass term = TestClass.create(
                List.of("sam"), assignment("week", "dueAt", CLOCK.in(ofHours(1)), "latePercentPerDay", 10));
        pass(ofHours(26));
        term.start("sam", "week").run("kubectl create configmap primo");

        assertThat(term.mark("sam", "week", "objectives", JsonObject.of("first", 10))
                        .expect(200)
                        .integer("score"))
                .isEqualTo(8);
    }

    @Test
    void anExtensionThatDoesNotHelpIsWarnedOf() {
        TestClass term = TestClass.create(
                List.of("sam", "kim"), assignment("quiz", "minutes", 10, "closesAt", CLOCK.in(ofDays(1))));
        term.start("sam", "quiz");
        term.extend("kim", "quiz", "closesAt", CLOCK.in(ofDays(2))).expect(200);
        pass(ofHours(1));
        assertThat(extensionWarnings(term)).isEmpty();

        term.extend("sam", "quiz", "extraMinutes", 15).expect(200);
        assertThat(extensionWarnings(term))
                .singleElement()
                .asString()
                .contains("\"sam\" does not let the attempt go on");

        term.extend("sam", "quiz", "extraMinutes", 75).expect(200);
        term.change("quiz", "closesAt", CLOCK.in(ofDays(3))).expect(200);
        assertThat(extensionWarnings(term)).singleElement().asString().contains("\"kim\" ends sooner");
    }

    private static List<String> extensionWarnings(TestClass term) {
        return term.instructor().get(term.path("")).expect(200).strings("warnings").stream()
                .filter(warning -> warning.startsWith("The extension"))
                .toList();
    }

    @Test
    void anAssistantMarksNoWorkOfHerOwnAndKeepsNoForkBeyondADay() {
        TestClass term = TestClass.create(List.of("tara"), assignment("week"));
        Client assistant = term.instructor()
                .as(term.instructor()
                        .post("/tokens", JsonObject.of("role", "assistant", "subject", "Tara", "class", term.name()))
                        .expect(201)
                        .string("token"));
        JsonObject from = JsonObject.of("simulation", term.start("tara", "week").name());

        assertThat(assistant
                        .send("PUT", term.path("/assignments/week/marks/tara"), JsonObject.of("score", 20))
                        .refusal(403))
                .contains("their own work");
        assertThat(assistant
                        .post("/simulations", JsonObject.of("name", "copy", "from", from, "ttlSeconds", 30_000_000))
                        .expect(201)
                        .integer("ttlSeconds"))
                .isEqualTo(86_400);
    }

    @Test
    void aStudentDoesNotPayForAConstraintThatTheStaffBroke() {
        Client instructor = TestService.newTenant();
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.FILE + """
                constraints:
                  - {id: kept, title: Keep it, cel: "'broken' in deployment", cost: 3}
                  - {id: up, title: Keep the node, cel: "node['node-1'].status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')", cost: 4}
                """))
                .expect(200);
        TestClass term = TestClass.create(instructor, JsonObject.of("students", List.of("sam")), assignment("week"));
        TestLab lab = term.start("sam", "week");
        TestLab visited = new TestLab(instructor, lab.name());
        lab.run(FIRST);

        visited.post("/chaos", "type", "node-kill", "target", JsonObject.of("node", "node-1"))
                .expect(201);
        assertThat(lab.run("sleep 120; kubectl get node node-1")).contains("NotReady");
        visited.run("kubectl delete deployment broken");
        lab.run("sleep 10");
        assertThat(term.grade("sam", "week").integer("score")).isEqualTo(10);

        lab.run("kubectl create deployment broken --image=nginx:1.27; kubectl delete deployment broken");
        assertThat(term.grade("sam", "week").integer("score")).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"practice hibernated", "exam hibernated", "practice restored"})
    void whatTheStaffBrokeStaysExcusedInALabThatIsLoadedAnew(String course) {
        Client instructor = TestService.newTenant();
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.FILE + """
                constraints:
                  - {id: up, title: Keep the node, cel: "node['node-1'].status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')", cost: 4}
                """))
                .expect(200);
        TestClass term = TestClass.create(
                instructor,
                JsonObject.of("students", List.of("sam")),
                assignment("week", "mode", course.startsWith("exam") ? "exam" : "practice"));
        TestLab lab = term.start("sam", "week");
        TestLab visited = new TestLab(instructor, lab.name());
        lab.run(FIRST);
        visited.post("/chaos", "type", "node-kill", "target", JsonObject.of("node", "node-1"))
                .expect(201);

        if (course.endsWith("restored")) {
            lab.post("/snapshots", "name", "after").expect(201);
            lab.post("/restore", "snapshot", "after").expect(200);
        } else {
            TestService.hibernate(visited);
        }

        assertThat(lab.run("sleep 120; kubectl get node node-1")).contains("NotReady");
        assertThat(term.grade("sam", "week").integer("score")).isEqualTo(10);
    }

    @Test
    void anIncidentThatAResetBringsBackCostsNothing() {
        Client instructor = TestService.newTenant();
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.FILE + """
                constraints: [{id: kept, title: Keep it, cel: "'broken' in deployment", afterObjective: first, cost: 3}]
                incidents:
                  - id: test
                    afterObjective: first
                    afterSeconds: 20
                    script: kubectl get configmap first || kubectl delete deployment broken
                """))
                .expect(200);
        TestClass term = TestClass.create(instructor, JsonObject.of("students", List.of("sam")), assignment("week"));
        TestLab lab = term.start("sam", "week");
        lab.run(FIRST + "; sleep 30");

        instructor.post(term.path("/actions"), JsonObject.of("action", "reset")).expect(200);

        assertThat(lab.run("sleep 30; kubectl get deployments")).isEmpty();
        assertThat(term.grade("sam", "week").integer("score")).isEqualTo(10);
    }

    @Test
    void onlyAnInstructorSubmitsForAStudentAndThatMakesNothingLate() {
        TestClass term = TestClass.create(
                List.of("sam"), assignment("week", "dueAt", CLOCK.in(ofHours(1)), "latePercentPerDay", 50));
        TestLab lab = term.start("sam", "week");
        lab.run(FIRST);
        pass(ofHours(2));
        lab.run("kubectl get configmaps");
        TestLab helped = new TestLab(
                term.instructor()
                        .as(term.instructor()
                                .post("/tokens", JsonObject.of("role", "assistant", "subject", "tara", "class", "term"))
                                .expect(201)
                                .string("token")),
                lab.name());

        assertThat(helped.post("/submit").refusal(403)).contains("an assistant may not submit");
        assertThat(helped.exec("submit --yes").string("stderr")).contains("only the lab's student");
        assertThat(term.grade("sam", "week").string("status")).isEqualTo("inProgress");
        new TestLab(term.instructor(), lab.name()).post("/submit").expect(200);

        assertThat(term.grade("sam", "week").string("status")).isEqualTo("ended");
        assertThat(term.grade("sam", "week").integer("score")).isEqualTo(10);
    }

    @Test
    void aRefusedResetLeavesNoSnapshot() {
        TestClass term = TestClass.create(List.of("sam"), assignment("week"));
        TestLab lab = term.start("sam", "week");
        lab.post("/submit").expect(200);

        JsonObject result = term.instructor()
                .post(term.path("/actions"), JsonObject.of("action", "reset", "students", List.of("sam")))
                .expect(200);

        assertThat(result.toString()).contains("was handed in");
        assertThat(lab.get("/snapshots").objects("items")).isEmpty();
    }

    @Test
    void theTotalWeighsWhatHasOpenedAndIsNotExcused() {
        TestClass term = TestClass.create(
                List.of("sam"),
                assignment("one"),
                assignment("two", "weight", 2),
                assignment("later", "weight", 7, "opensAt", CLOCK.in(ofDays(1))));
        term.start("sam", "one").run(FIRST);
        assertThat(term.row("sam").get("total").asText()).isEqualTo("16.67");
        pass(ofDays(1));
        assertThat(term.row("sam").get("total").asText()).isEqualTo("5");

        term.mark("sam", "later", "excused", true).expect(200);
        term.mark("sam", "two", "score", 20).expect(200);

        assertThat(term.row("sam").get("total").asText()).isEqualTo("83.33");
    }

    @Test
    void aScoreThatAnEarlierReleaseLostWithItsLabIsBlankAndNotZero() {
        TestClass term = TestClass.create(List.of("sam"), assignment("week"));
        TestLab lab = term.start("sam", "week");
        UUID id = TestService.keyOf(lab).id();
        term.instructor().delete(lab.path("")).expect(204);
        TestService.bean(JdbcClient.class)
                .sql("DELETE FROM result WHERE simulation_id = ?")
                .param(id)
                .update();

        assertThat(term.grade("sam", "week").has("score")).isFalse();
        assertThat(term.row("sam").has("total")).isFalse();
        assertThat(term.mark("sam", "week", "score", 15).expect(200).integer("score"))
                .isEqualTo(15);
    }

    @Test
    void eachChangeOfAMarkIsOnRecordWithWhatItWasAndBecame() {
        TestClass term = TestClass.create(List.of("sam"), assignment("week"));
        term.start("sam", "week").run("hint");

        assertThat(term.mark("sam", "week", "objectives", JsonObject.of("first", 7.5), "comment", "Nearly.")
                        .expect(200)
                        .get("score")
                        .asText())
                .as("less the hint")
                .isEqualTo("5.5");
        assertThat(term.own("sam", "week").at("grade", "mark").string("comment"))
                .isEqualTo("Nearly.");
        assertThat(term.mark("sam", "week", "objectives", JsonObject.of("first", 11))
                        .refusal(400))
                .isEqualTo("objectives.first: must be from 0 to 10");
        assertThat(term.mark("sam", "week", "objectives", JsonObject.of("frist", 1))
                        .refusal(400))
                .contains("first, second");
        term.mark("sam", "week", "score", 12, "comment", "Nearly.").expect(200);
        assertThat(term.mark("sam", "week").expect(200).has("mark")).isFalse();

        assertThat(term.instructor().get("/audit").expect(200).objects("items"))
                .filteredOn(entry -> entry.string("path").contains("/marks/"))
                .hasSize(3)
                .flatExtracting(entry -> entry.objects("changes"))
                .extracting(change ->
                        String.join("|", Lists.transform(List.of("student", "field", "was", "became"), change::string)))
                .containsExactly(
                        "sam|mark.comment||Nearly.",
                        "sam|mark.objectives.first||7.5",
                        "sam|mark.objectives.first|7.5|",
                        "sam|mark.score||12",
                        "sam|mark.comment|Nearly.|",
                        "sam|mark.score|12|");
        assertThat(term.instructor()
                        .get(term.path("/assignments/week/marks/sam"))
                        .expect(200)
                        .objects("items"))
                .extracting(mark -> mark.integer("score"))
                .containsExactly(0, 12, 0);
    }

    @Test
    void bothSheetsKeepAccentsAndLeadingZerosAndAStudentGetsOneRow() throws IOException {
        String roster =
                "email,name,student number\nzoe@example.com,\"Müller, Zoë\",00731\nkim,=Kim(),20260002\nlee,李,3\n";
        TestClass term =
                TestClass.create(TestScenario.newTenant(), JsonObject.of("roster", roster), assignment("week"));
        term.start("zoe@example.com", "week").run(FIRST);
        term.mark("zoe@example.com", "week", "comment", "Très bien.\nEncore !").expect(200);

        for (String path : List.of("/grades?format=csv&limit=1", "/progress?format=csv")) {
            assertThat(rows(term.instructor(), term.path(path)))
                    .extracting(row -> row.get("name") + " " + row.get("studentNumber"))
                    .containsExactly("'=Kim() 20260002", "李 3", "Müller, Zoë =\"00731\"");
        }
        CSVRecord own =
                Iterables.getOnlyElement(rows(term.student("zoe@example.com"), term.path("/grades?format=csv")));
        assertThat(Lists.transform(
                        List.of("total", "week:score", "week:objective:first", "week:objective:second", "week:comment"),
                        own::get))
                .containsExactly("50", "10", "10", "0", "Très bien.\nEncore !");
        JsonObject page =
                term.instructor().get(term.path("/grades?limit=1&after=kim")).expect(200);
        assertThat(page.objects("items"))
                .extracting(row -> row.string("subject"))
                .containsExactly("lee");
        assertThat(page.string("next")).isEqualTo("lee");
    }

    private static List<CSVRecord> rows(Client client, String path) throws IOException {
        String csv = new String(client.get(path).body().toArray(), UTF_8);
        assertThat(csv).startsWith("\uFEFFsubject,");
        return CSVParser.parse(
                        csv.substring(1),
                        CSVFormat.RFC4180.builder().setHeader().get())
                .getRecords();
    }
}
