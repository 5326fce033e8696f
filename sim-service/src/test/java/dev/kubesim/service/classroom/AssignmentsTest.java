package dev.kubesim.service.classroom;

import static dev.kubesim.service.testing.TestClass.assignment;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestClass;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Setting a term up, and who reaches it. */
@OnBothDatabases
final class AssignmentsTest {
    private final TestClass term = TestClass.create(
            List.of("sam", "kim"), assignment("week", "closesAt", "2999-01-01T00:00:00Z", "minutes", 60));
    private final Client instructor = term.instructor();

    private JsonObject week() {
        return instructor.get(term.path("")).expect(200).objects("assignments").get(0);
    }

    @Test
    void aPatchKeepsWhatItLeavesOutAndAPutUnsetsIt() {
        term.change("week", "attempts", 3).expect(200);
        assertThat(List.of(week().integer("attempts"), week().integer("minutes")))
                .containsExactly(3, 60);

        instructor
                .send("PUT", term.path("/assignments/week"), JsonObject.of("name", "week", "minutes", 90))
                .expect(200);

        assertThat(week().has("closesAt")).isFalse();
        assertThat(instructor.get("/audit").expect(200).objects("items"))
                .flatExtracting(entry -> entry.objects("changes"))
                .extracting(change ->
                        change.string("field") + ": " + change.string("was") + " > " + change.string("became"))
                .containsExactly(
                        "attempts: 1 > 3", "attempts: 3 > 1", "closesAt: 2999-01-01T00:00:00Z > ", "minutes: 60 > 90");
    }

    @Test
    void aBadAssignmentIsNamedAndChangesNothing() {
        JsonObject before = week();
        Map.of(
                        JsonObject.of("name", "new"), "assignments[1].scenario: is required",
                        assignment("new", "opensAt", "2031-01-01T00:00:00Z", "closesAt", "2030-01-01T00:00:00Z"),
                                "assignments[1].closesAt:",
                        assignment("new", "dueAt", "2031-01-01T00:00:00Z", "closesAt", "2030-01-01T00:00:00Z"),
                                "assignments[1].dueAt:",
                        assignment("new", "closesAt", "+999999999-01-01T00:00:00Z"), "assignments[1].closesAt:",
                        assignment("new", "latePercentPerDay", 10), "assignments[1].latePercentPerDay:",
                        assignment("new", "released", true), "assignments[1].released:",
                        assignment("new", "title", "a\0b"), "assignments[1].title:",
                        assignment("new", "attempts", 0), "assignments[1].attempts:",
                        assignment("week"), "assignments: \"week\" is named twice")
                .forEach((bad, refusal) -> assertThat(instructor
                                .send(
                                        "PATCH",
                                        term.path(""),
                                        JsonObject.of("assignments", List.of(assignment("week", "weight", 9), bad)))
                                .refusal(400))
                        .startsWith(refusal));
        assertThat(term.extend("sam", "week", "opensAt", "3000-01-01T00:00:00Z").refusal(400))
                .startsWith("closesAt:");
        assertThat(instructor
                        .post("/classes", JsonObject.of("name", "bare", "students", List.of("sam")))
                        .refusal(400))
                .startsWith("scenario, assignments:");
        assertThat(week()).isEqualTo(before);
    }

    @Test
    void anUnverifiedOrChangedScenarioWarnsAndItsFileIsFixedOnceSomebodyStarts() {
        assertThat(week().strings("warnings")).singleElement().asString().contains("not been verified");
        retitle("Mended");
        assertThat(week().strings("warnings")).anyMatch(warning -> warning.contains("has changed"));
        term.change("week", "scenario", "maps").expect(200);
        assertThat(week().string("scenarioTitle")).isEqualTo("Mended");

        term.start("sam", "week");
        retitle("Too late");
        term.change("week", "scenario", "maps").expect(200);

        assertThat(term.start("kim", "week").get("/scenario").string("title")).isEqualTo("Mended");
        term.change("week", "scenario", "first-deployment").expect(409);
        term.change("week", "mode", "exam").expect(409);
    }

    private void retitle(String title) {
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.FILE.replace("Two maps", title)))
                .expect(200);
    }

    @Test
    void oneTokenReachesEveryAssignmentUntilItIsReissued() {
        Client general = instructor.newStudent("sam");
        term.change("later", "scenario", "maps").expect(200);
        TestLab first = term.start("sam", "week");
        first.run("true");

        Client reissued = instructor.as(instructor
                .post(term.path("/students/sam/token"), "")
                .expect(201)
                .string("token"));

        general.post(term.path("/assignments/later/attempts"), "").expect(404);
        general.get(first.path("")).expect(404);
        assertThat(general.get("/me/classes").expect(200).objects("items")).isEmpty();
        reissued.post(term.path("/assignments/later/attempts"), "").expect(201);
        assertThat(reissued.get("/simulations").expect(200).objects("items")).hasSize(2);
        term.student("kim").get(first.path("")).expect(404);
    }

    @Test
    void aClassOfOneScenarioGrowsIntoATermAndItsTokensThenOutlastTheirLabs() {
        JsonObject monday = instructor
                .post("/classes", TestScenario.classRequest("monday", "lee").with("ttlSeconds", 3600))
                .expect(201);
        TestClass grown = new TestClass(
                instructor,
                "monday",
                Map.of("lee", monday.objects("students").get(0).string("token")));

        grown.change("next", "scenario", "maps").expect(200);
        instructor.delete("/simulations/monday-lee").expect(204);

        assertThat(instructor.get("/tokens?class=monday").expect(200).objects("items"))
                .noneMatch(token -> token.has("expiresAt"));
        grown.start("lee", "next").run("true");
        assertThat(grown.row("lee").object("assignments").keys()).containsExactly("maps", "next");
    }

    @Test
    void deletingAnAssignmentOrAStudentTakesTheirLabs() {
        term.change("other", "scenario", "maps").expect(200);
        for (String student : term.tokens().keySet()) {
            term.start(student, "week").run("true");
            term.start(student, "other");
            term.mark(student, "week", "score", 1).expect(200);
            term.extend(student, "other", "extraAttempts", 1).expect(200);
        }

        instructor.delete(term.path("/assignments/week")).expect(204);
        instructor.delete(term.path("/students/kim")).expect(204);

        assertThat(names(instructor, "/simulations")).containsExactly("term-other-sam");
        instructor.delete(term.path("")).expect(204);
        assertThat(names(instructor, "/simulations")).isEmpty();
    }

    @Test
    void anAssistantOfOneClassReachesThatClassAloneAndEndsWithIt() {
        TestLab lab = term.start("sam", "week");
        instructor.post("/classes", TestScenario.classRequest("monday", "sam")).expect(201);
        JsonObject request = JsonObject.of("role", "assistant", "subject", "tara", "class", "term");
        Client tara =
                instructor.as(instructor.post("/tokens", request).expect(201).string("token"));

        new TestLab(tara, lab.name()).run("kubectl get pods");
        TestLab fork = new TestLab(tara, lab.name()).fork("look", JsonObject.EMPTY);

        assertThat(fork.get("").has("expiresAt")).isTrue();
        assertThat(names(tara, "/simulations")).containsExactly("look", lab.name());
        assertThat(names(tara, "/classes")).containsExactly("term");
        tara.get("/simulations/monday-sam").expect(404);
        tara.get("/scenarios/maps").expect(403);
        tara.post("/simulations", JsonObject.of("name", "peek", "scenario", "maps"))
                .expect(403);
        instructor.post("/tokens", request.with("class", "none")).expect(404);
        instructor.post("/tokens", request.with("role", "instructor")).expect(400);
        instructor.delete(term.path("")).expect(204);
        tara.get("/me").expect(401);
    }

    private static List<String> names(Client client, String path) {
        return Lists.transform(client.get(path).expect(200).objects("items"), item -> item.string("name"));
    }
}
