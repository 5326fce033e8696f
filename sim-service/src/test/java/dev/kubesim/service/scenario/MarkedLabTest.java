package dev.kubesim.service.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Variables, questions, trials and submission, as a student's token meets them. */
final class MarkedLabTest {
    private final Client instructor = TestService.newTenant();
    private final Client sam = instructor.newStudent("sam");
    private final TestLab lab = start("lab");

    private TestLab start(String name) {
        instructor.send("PUT", "/scenarios/quiz", Bytes.utf8(TestScenario.QUIZ)).expect(200);
        TestLab.create(
                instructor, TestLab.request(name).with("scenario", "quiz").with("owner", "sam"));
        return new TestLab(sam, name);
    }

    private static String wanted(TestLab of) {
        return of.get("/scenario").string("briefing").replaceAll(".* (n\\d+)\\.", "$1");
    }

    private void crash() {
        TestService.bean(Hosting.class)
                .forget(TestService.keyOf(new TestLab(instructor, lab.name())))
                .block();
    }

    @Test
    void labsOfOneSeedHaveTheirOwnVariablesWhichAForkKeepsAndNoRouteShows() {
        assertThat(wanted(lab)).matches("n\\d{9}").isNotEqualTo(wanted(start("other")));
        assertThat(sam.get("/scenarios").expect(200).toString()).contains(wanted(lab));
        TestLab fork = new TestLab(instructor, "lab").fork("fork", JsonObject.EMPTY);
        fork.run("kubectl create configmap " + wanted(lab));
        assertThat(fork.post("/submit").expect(200).integer("score")).isEqualTo(10);

        assertThat(List.of(
                        sam.get("/scenarios").expect(200),
                        lab.get(""),
                        lab.get("/scenario"),
                        lab.get("/progress"),
                        lab.events(""),
                        lab.run("progress")))
                .noneMatch(shown -> shown.toString().contains(TestScenario.SECRET));
    }

    @Test
    void triesAndABrokenConstraintOutlastARestoreAndACrash() {
        lab.post("/snapshots", "name", "start").expect(201);
        JsonObject wrong =
                lab.post("/answers", "objective", "why", "answer", "no").expect(200);
        assertThat(wrong.objects("objectives").get(0).object("question"))
                .isEqualTo(JsonObject.of("text", "Why", "triesLeft", 1, "lastAnswer", "no", "correct", false));
        lab.run("kubectl delete deployment web; kubectl create deployment web --image=nginx:1.27");
        lab.post("/restore", "snapshot", "start").expect(200);
        crash();

        assertThat(lab.post("/answers", "objective", "why", "answer", " ").refusal(400))
                .contains("empty");
        assertThat(lab.post("/answers", "objective", "make", "answer", "x").refusal(400))
                .contains("has no question");
        lab.post("/answers", "objective", "none", "answer", "x").expect(404);
        new TestLab(instructor, "lab")
                .post("/answers", "objective", "why", "answer", "no")
                .expect(400);
        JsonObject right =
                lab.post("/answers", "objective", "why", "answer", "Because").expect(200);
        assertThat(right.integer("score")).isEqualTo(7);
        assertThat(right.objects("objectives").get(0).object("question").integer("triesLeft"))
                .isZero();
    }

    @Test
    void aFailedTrialOpensAsALabThatShowsOnlyItsSymptomsAndGoesWithItsOwn() {
        assertThat(lab.post("/trials", "objective", "why").refusal(409)).contains("no check");
        crash();
        lab.post("/trials", "objective", "serve").expect(201);
        TestLab trial = new TestLab(
                sam, lab.post("/trials", "objective", "serve").expect(201).string("name"));

        assertThat(trial.run("kubectl get nodes; progress; ps ax"))
                .contains("NotReady", "ungraded", "One node is all of web.")
                .doesNotContain("sleep 59");
        assertThat(trial.get("").bool("graded", true)).isFalse();
        assertThat(sam.get("/scenarios").expect(200).objects("items")).hasSize(1);
        sam.get(trial.path("/chaos")).expect(403);
        trial.post("/submit").expect(404);
        assertThat(lab.run("kubectl get nodes")).doesNotContain("NotReady");
        assertThat(sam.get("/simulations").expect(200).objects("items")).hasSize(2);

        lab.run("kubectl scale deployment web --replicas=3; sleep 30");
        assertThat(lab.get("/progress").integer("score")).isEqualTo(10);
        instructor.delete(lab.path("")).expect(204);
        sam.get(trial.path("")).expect(404);
    }

    @Test
    void anExamTellsItsStudentNothingByAnyRouteAndKeepsItsHoldsThroughACrash() {
        instructor
                .send(
                        "PUT",
                        "/scenarios/held",
                        Bytes.utf8(TestScenario.QUIZ.replace("title: Say why", "title: Say why\n    holdSeconds: 100")))
                .expect(200);
        JsonObject exam = JsonObject.of(
                "name", "final", "scenario", "held", "mode", "exam", "clock", JsonObject.of("mode", "onDemand"));
        instructor
                .post("/classes", JsonObject.of("name", "c", "students", List.of("sam"), "assignments", List.of(exam)))
                .expect(201);
        TestLab sat = new TestLab(
                sam,
                sam.post("/classes/c/assignments/final/attempts", "")
                        .expect(201)
                        .string("simulation"));
        TestLab watched = new TestLab(instructor, sat.name());
        sat.post("/trials", "objective", "serve").expect(403);
        sat.post("/hints").expect(403);

        JsonObject answered =
                sat.post("/answers", "objective", "why", "answer", "because").expect(200);
        sat.run("kubectl delete deployment web; sleep 60");
        TestService.bean(Hosting.class).forget(TestService.keyOf(watched)).block();
        String terminal = sat.run("sleep 40; progress");

        assertThat(watched.get("/progress").integer("score")).isEqualTo(7);
        assertThat(sat.get("/progress")).isEqualTo(answered);
        assertThat(List.of(
                        answered, terminal, sat.post("/submit").expect(200), sat.get(""), sat.events("type=scenario")))
                .map(Object::toString)
                .noneMatch(shown -> shown.matches(
                        "(?s).*(correct|earned|done|[bB]roke|Achieved|missing|One node|olding|\"score\":[1-9]).*"));
    }

    @Test
    void aScreenAsksBeforeItHandsInAndThenTheScoreIsFinal() {
        lab.run("kubectl create configmap " + wanted(lab));
        try (TabClient tab = TabClient.open(lab, "1")) {
            tab.type("submit\r").untilShown("[y/N]").type("\r").untilShown("nothing was handed in");
            assertThat(lab.get("/progress").integer("score")).isZero();
            tab.type("submit\ry\r").untilShown("score is 10 of 30.");
        }
        lab.post("/trials", "objective", "serve").expect(201);
        crash();
        lab.run("kubectl delete deployment web");
        lab.post("/answers", "objective", "why", "answer", "because").expect(409);
        lab.post("/hints").expect(409);
        JsonObject progress = lab.post("/submit").expect(200);
        assertThat(progress.integer("score")).isEqualTo(10);
        assertThat(progress.objects("objectives").get(1).string("missing")).isEqualTo("One node is all of web.");
        assertThat(progress).isEqualTo(lab.get("/progress"));
    }
}
