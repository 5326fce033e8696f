package dev.kubesim.service.classroom;

import static dev.kubesim.service.testing.TestClass.assignment;
import static dev.kubesim.service.testing.TestClass.pass;
import static dev.kubesim.service.testing.TestService.CLOCK;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestClass;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Attempts on real time. */
@OnBothDatabases
final class DeadlineTest {
    private static final List<String> SAM = List.of("sam");
    private static final String FIRST = "kubectl create configmap first; sleep 10";
    private static final String SECOND = "kubectl create configmap second; sleep 10";

    @AfterEach
    void resetTheClock() {
        CLOCK.reset();
    }

    @Test
    void anAssignmentCanBeStartedAndReadOnlyWhileItIsOpen() {
        TestClass term = TestClass.create(
                List.of("sam", "kim"),
                assignment("week", "opensAt", CLOCK.in(ofHours(1)), "closesAt", CLOCK.in(ofHours(3))));
        Client sam = term.student("sam");

        assertThat(term.tryToStart("sam", "week").refusal(403)).contains("opens at");
        for (String path : List.of(
                "/me/classes", "/scenarios", "/simulations", term.path("/grades"), term.path("/grades?format=csv"))) {
            assertThat(sam.get(path).body().text()).as(path).doesNotContain("maps", "first");
        }

        pass(ofHours(2));
        assertThat(term.own("sam", "week").string("state")).isEqualTo("open");
        assertThat(term.start("sam", "week").get("/scenario").string("title")).isEqualTo("Two maps");

        pass(ofHours(2));
        assertThat(term.tryToStart("kim", "week").refusal(403)).contains("closed at");
        assertThat(term.grade("kim", "week").string("status")).isEqualTo("missed");
    }

    @Test
    void nothingCountsAfterTheEndEvenBeforeAnyoneHasNoticedIt() {
        TestClass term = TestClass.create(SAM, assignment("quiz", "minutes", 30));
        TestLab lab = term.start("sam", "quiz");
        lab.run(FIRST);
        lab.post("/snapshots", "name", "saved").expect(201);

        try (TabClient tab = TabClient.open(lab, "1")) {
            CLOCK.advance(ofMinutes(30));
            tab.type(SECOND + "\r").untilShown("has ended");
        }
        assertThat(List.of(
                        lab.post("/exec", "command", SECOND),
                        lab.post("/clock/advance", "seconds", 1),
                        lab.post("/restore", "snapshot", "saved"),
                        lab.post("/hints"),
                        lab.client().send("PATCH", lab.path("/clock"), JsonObject.of("mode", "running")),
                        lab.client().send("PUT", lab.path("/files?path=late"), Bytes.utf8("late")),
                        new TestLab(term.instructor(), lab.name()).post("/exec", "command", SECOND)))
                .allSatisfy(reply -> assertThat(reply.refusal(403)).contains("has ended"));

        pass(Duration.ZERO);
        JsonObject attempt = term.grade("sam", "quiz").objects("attempts").get(0);
        assertThat(attempt.integer("score")).isEqualTo(10);
        assertThat(attempt.string("ending")).isEqualTo("timeUp");
        assertThat(Duration.between(
                        Instant.parse(attempt.string("startedAt")), Instant.parse(attempt.string("endedAt"))))
                .isEqualTo(ofMinutes(30));
        assertThat(lab.get("").object("attempt").string("ending")).isEqualTo("timeUp");
        assertThat(lab.get("/overview")).isNotEqualTo(JsonObject.EMPTY);
    }

    @Test
    void aCommandThatWasTypedAheadDoesNotRunOnAfterTheEnd() {
        TestClass term = TestClass.create(SAM, assignment("quiz", "minutes", 30));
        TestLab lab = term.start("sam", "quiz");
        lab.setClock("paused", 1);

        try (EventSource waiting = lab.execStream("sleep 5; " + FIRST)) {
            waiting.next();
            pass(ofHours(1));
            assertThat(Iterables.getLast(waiting.rest()).data().integer("exitCode"))
                    .isEqualTo(130);
        }
        assertThat(term.grade("sam", "quiz").integer("score")).isZero();
    }

    @Test
    void aStudentHasNoWayRoundTheLimits() {
        TestClass term = TestClass.create(SAM, assignment("quiz", "minutes", 30));
        TestLab lab = term.start("sam", "quiz");
        Client sam = lab.client();
        String endsAt = lab.get("").object("attempt").string("endsAt");

        sam.delete(lab.path("")).expect(403);
        sam.send("PATCH", lab.path(""), JsonObject.of("ttlSeconds", 100_000)).expect(403);
        sam.post("/simulations", JsonObject.of("name", "copy", "from", JsonObject.of("simulation", lab.name())))
                .expect(403);
        sam.post(
                        "/imports?name=copy",
                        term.instructor().get(lab.path("/export")).body())
                .expect(403);
        sam.send("PUT", term.path("/assignments/quiz/extensions/sam"), JsonObject.of("extraMinutes", 60))
                .expect(404);
        lab.post("/snapshots", "name", "start").expect(201);
        lab.advance(3600);
        lab.run(FIRST);
        lab.post("/restore", "snapshot", "start").expect(200);
        lab.setClock("paused", 1);
        assertThat(lab.get("").object("attempt").string("endsAt")).isEqualTo(endsAt);

        pass(ofMinutes(31));
        term.instructor().delete(lab.path("")).expect(204);
        assertThat(term.tryToStart("sam", "quiz").refusal(403)).contains("no attempt is left");
        assertThat(term.grade("sam", "quiz").integer("score")).isEqualTo(10);
    }

    @Test
    void simultaneousStartsMakeOneAttempt() {
        TestClass term = TestClass.create(SAM, assignment("week", "attempts", 5));

        List<CompletableFuture<Client.Reply>> starts = Stream.generate(
                        () -> term.student("sam").sendAsync("POST", term.path("/assignments/week/attempts"), ""))
                .limit(8)
                .toList();

        assertThat(starts)
                .extracting(start -> start.join().expect(201).string("simulation"))
                .containsOnly("term-week-sam");
        assertThat(term.own("sam", "week").integer("attemptsLeft")).isEqualTo(4);
    }

    @Test
    void aChangeOfTimesReachesLabsThatAreAwakeAndWakesNoOther() {
        TestClass term =
                TestClass.create(List.of("awake", "asleep"), assignment("week", "closesAt", CLOCK.in(ofHours(1))));
        TestLab awake = term.start("awake", "week");
        TestLab asleep = term.start("asleep", "week");
        awake.run("true");

        term.change("week", "closesAt", CLOCK.in(ofHours(5))).expect(200);
        pass(ofHours(2));
        assertThat(asleep.get("").string("state")).isEqualTo("hibernated");
        awake.run(FIRST);

        Instant before = CLOCK.instant();
        term.change("week", "closesAt", CLOCK.in(ofHours(-1))).expect(200);
        for (TestLab lab : List.of(awake, asleep)) {
            lab.post("/exec", "command", "true").expect(403);
            assertThat(Instant.parse(lab.get("").object("attempt").string("endedAt")))
                    .isAfterOrEqualTo(before);
        }
    }

    @Test
    void anExtensionAfterTheEndLetsTheWorkGoOnWhereItStopped() {
        TestClass term = TestClass.create(
                List.of("sam", "kim"), assignment("week", "closesAt", CLOCK.in(ofHours(1)), "keepLabSeconds", 3600));
        TestLab sam = term.start("sam", "week");
        TestLab kim = term.start("kim", "week");
        sam.run(FIRST);
        pass(ofDays(1));
        TestService.hibernate(sam);
        assertThat(sam.get("").has("expiresAt")).isTrue();

        term.extend("sam", "week", "closesAt", CLOCK.in(ofDays(1))).expect(200);

        assertThat(term.start("sam", "week")).extracting(TestLab::name).isEqualTo(sam.name());
        assertThat(sam.get("").has("expiresAt")).isFalse();
        sam.run(SECOND);
        kim.post("/exec", "command", "true").expect(403);
        term.instructor().delete(term.path("/assignments/week/extensions/sam")).expect(204);
        sam.post("/exec", "command", "true").expect(403);
        assertThat(term.grade("sam", "week").integer("score")).isEqualTo(20);
    }

    @Test
    void aLabThatHasFailedKeepsItsScoreAndCanBeRestoredWithMoreTime() {
        TestClass term = TestClass.create(SAM, assignment("quiz", "minutes", 30));
        TestLab lab = term.start("sam", "quiz");
        lab.run(FIRST);
        lab.post("/snapshots", "name", "saved").expect(201);
        TestService.hibernate(lab);
        TestService.bean(JdbcClient.class)
                .sql("UPDATE head SET failure = '\"broken\"' WHERE simulation_id = ?")
                .param(TestService.keyOf(lab).id())
                .update();

        pass(ofHours(1));
        JsonObject attempt = term.grade("sam", "quiz").objects("attempts").get(0);
        assertThat(attempt.integer("score") + " " + attempt.string("ending")).isEqualTo("10 labFailed");

        term.extend("sam", "quiz", "extraMinutes", 60).expect(200);
        lab.post("/restore", "snapshot", "saved").expect(200);
        lab.run(SECOND);
        assertThat(lab.post("/submit").expect(200).integer("score")).isEqualTo(20);
    }

    @Test
    void anAttemptThatStartsAmidAChangeHasTheChangedDeadline() {
        List<String> students =
                IntStream.range(0, 30).mapToObj(number -> "s" + number).toList();
        TestClass term = TestClass.create(students, assignment("week", "closesAt", "2998-01-01T00:00:00Z"));

        List<CompletableFuture<Client.Reply>> starts = students.stream()
                .map(student -> term.student(student).sendAsync("POST", term.path("/assignments/week/attempts"), ""))
                .toList();
        starts.get(0).join();
        term.change("week", "closesAt", "2999-01-01T00:00:00Z").expect(200);

        starts.forEach(start -> start.join().expect(201));
        assertThat(term.instructor().get(term.path("/grades")).expect(200).objects("items"))
                .flatExtracting(row -> row.at("assignments", "week").objects("attempts"))
                .extracting(attempt -> attempt.string("endsAt"))
                .hasSize(30)
                .containsOnly("2999-01-01T00:00:00Z");
    }

    @Test
    void extraTimeLengthensTheLimitAndTheWindow() {
        Instant closes = CLOCK.instant().plus(ofHours(2));
        TestClass term = TestClass.create(SAM, assignment("quiz", "minutes", 120, "closesAt", closes.toString()));
        TestLab lab = term.start("sam", "quiz");

        term.instructor()
                .send("PATCH", term.path("/students/sam"), JsonObject.of("extraTimePercent", 25))
                .expect(200);
        term.extend("sam", "quiz", "extraMinutes", 5).expect(200);

        assertThat(term.own("sam", "quiz").integer("minutes")).isEqualTo(155);
        assertThat(lab.get("").object("attempt").string("endsAt"))
                .isEqualTo(closes.plus(ofMinutes(35)).toString());
        pass(ofMinutes(150));
        lab.run(FIRST);
    }

    @Test
    void attemptsThatHaveEndedUseNoQuotaAndTheirResultsOutliveTheirLabs() {
        Client instructor = TestService.newTenant(TestService.uniqueName(), JsonObject.of("simulations", 1));
        instructor.send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.FILE)).expect(200);
        TestClass term = TestClass.create(
                instructor, JsonObject.of("students", List.of("sam", "kim")), assignment("quiz", "minutes", 5));
        assertThat(instructor.get(term.path("")).expect(200).strings("warnings"))
                .anyMatch(warning -> warning.startsWith("quota.simulations"));
        TestLab lab = term.start("sam", "quiz");
        lab.run("echo essay > answer.txt; " + FIRST);
        assertThat(term.tryToStart("kim", "quiz").refusal(403)).startsWith("quota.simulations");

        pass(ofMinutes(5));
        JsonObject grade = term.grade("sam", "quiz");
        instructor.delete(lab.path("")).expect(204);

        assertThat(term.grade("sam", "quiz")).isEqualTo(grade);
        instructor
                .post(
                        term.path("/students/sam/review"),
                        JsonObject.of("name", "review", "assignment", "quiz", "attempt", 1))
                .expect(201);
        assertThat(new TestLab(instructor, "review").run("cat answer.txt")).isEqualTo("essay\n");
        instructor.delete("/simulations/review").expect(204);
        term.start("kim", "quiz");
        pass(ofMinutes(5));
        term.extend("sam", "quiz", "extraAttempts", 1).expect(200);
        assertThat(term.start("sam", "quiz").name()).isEqualTo("term-quiz-sam-2");
    }
}
