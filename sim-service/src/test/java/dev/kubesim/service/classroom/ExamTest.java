package dev.kubesim.service.classroom;

import static dev.kubesim.service.testing.TestClass.assignment;
import static dev.kubesim.service.testing.TestClass.pass;
import static dev.kubesim.service.testing.TestService.CLOCK;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.Contract;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.Receiver;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestClass;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What an exam's student can learn, and how work is handed in. */
@OnBothDatabases
final class ExamTest {
    private static final String FILE = """
            title: Exam
            allow: [diagnosis, export]
            variables:
              number: {between: [100000000, 999999999]}
            briefing: Make the ConfigMaps first and n${{ number }}.
            setup: echo ${{ number }} > /dev/null; kubectl create configmap given-${{ number }}
            constraints:
              - {id: kept, title: Keep what is given, cel: "'given-${{ number }}' in configmap", cost: 100, message: top-secret breach}
            objectives:
              - id: first
                title: Make first
                points: 731
                checks: [{cel: "'first' in configmap", missing: top-secret first}]
                hints: [{text: A top-secret hint.}]
                solution: kubectl create configmap first
              - id: own
                title: Make your own
                points: 200
                judged: atSubmission
                checks: [{cel: "'n${{ number }}' in configmap", missing: top-secret own}]
                solution: kubectl create configmap n${{ number }}
              - id: why
                title: Say why
                points: 50
                checks: [{question: {text: Why, answers: [because], tries: 2}}]
                solution: answer why because
            """;

    /** A verdict, or a score that the work below has at some time. */
    private static final Pattern TELLING = Pattern.compile(
            "top-secret|Achieved|Completed|\"done\"|\"(correct|broken|complete)\":true|\"(earned|score|total)\":[1-9]|[ ,](631|681|781|881)[ ,]");

    private final TestClass term = newClass();

    @AfterEach
    void resetTheClock() {
        CLOCK.reset();
    }

    private static TestClass newClass() {
        Client instructor = TestService.newTenant();
        instructor.send("PUT", "/scenarios/exam", Bytes.utf8(FILE)).expect(200);
        return TestClass.create(
                instructor,
                JsonObject.of("students", List.of("sam", "kim")),
                assignment("final", "scenario", "exam", "mode", "exam", "minutes", 60));
    }

    private static String numberOf(TestLab lab) {
        return lab.get("/scenario").string("briefing").replaceAll("\\D", "");
    }

    @Test
    void noRouteTellsAStudentHowTheyAreDoingUntilTheRelease() {
        term.instructor()
                .post("/webhooks", JsonObject.of("url", Receiver.origin() + "/exam"))
                .expect(201);
        TestLab lab = term.start("sam", "final");
        lab.post("/snapshots", "name", "saved").expect(201);
        List<String> seen = new ArrayList<>();
        try (EventSource stream = lab.follow("after=0");
                TabClient tab = TabClient.open(lab, "1")) {
            String number = numberOf(lab);
            tab.run("kubectl create configmap first; kubectl create configmap n" + number + "; sleep 5");
            tab.run("kubectl delete configmap given-" + number + "; sleep 5; hint; answer why no; progress");
            seen.add(lab.post("/answers", "objective", "why", "answer", "because")
                    .expect(200)
                    .toString());
            assertThat(List.of(
                            lab.post("/hints"),
                            lab.post("/restore", "snapshot", "saved"),
                            lab.post("/trials", "objective", "first"),
                            lab.client().get(lab.path("/diagnosis")),
                            lab.client().get(lab.path("/export"))))
                    .allSatisfy(reply -> assertThat(reply.refusal(403)).endsWith("in an exam"));
            assertThat(new TestLab(term.instructor(), lab.name()).exec("hint").string("stderr"))
                    .contains("no hints in an exam");
            seen.addAll(everythingReadable(lab));
            seen.add(lab.post("/submit").expect(200).toString());
            term.mark("sam", "final", "comment", "top-secret comment").expect(200);
            seen.addAll(everythingReadable(lab));
            seen.add(tab.received());
            long last = lab.lastEventId();
            stream.until(frame -> frame.data().longInteger("id", 0) == last)
                    .forEach(frame -> seen.add(frame.data().toString()));
        }

        assertThat(seen).allSatisfy(text -> assertThat(text).doesNotContainPattern(TELLING));
        assertThat(lab.get("/scenario").strings("allow")).isEmpty();
        assertThat(term.instructor()
                        .get("/webhooks")
                        .expect(200)
                        .objects("items")
                        .get(0))
                .matches(webhook -> webhook.integer("pending") == 0 && !webhook.has("lastError"));
        assertThat(term.grade("sam", "final").integer("score")).isEqualTo(881);

        term.change("final", "released", true).expect(200);

        assertThat(lab.get("/progress").integer("score")).isEqualTo(881);
        assertThat(term.own("sam", "final").object("grade").integer("score")).isEqualTo(881);
        assertThat(everythingReadable(lab)).filteredOn(TELLING.asPredicate()).hasSizeGreaterThanOrEqualTo(4);
    }

    /** Every route that can be read with no more than the lab's and the class's names. */
    private List<String> everythingReadable(TestLab lab) {
        return Stream.concat(
                        Contract.routes().stream()
                                .filter(route -> route.method().equals("GET")
                                        && !route.template().endsWith("/stream"))
                                .map(route -> route.template()
                                        .replace("{name}", lab.name())
                                        .replace("{class}", term.name())
                                        .replace("{assignment}", "final")
                                        .replace("{scenario}", "exam")
                                        .replace("{subject}", "sam")
                                        .replace("/diff", "/diff?from=1"))
                                .filter(path -> !path.contains("{") && !path.equals("/scenario-schema")),
                        Stream.of(term.path("/grades?format=csv")))
                .map(path -> path + " " + lab.client().get(path).body().text())
                .toList();
    }

    @Test
    void theStaffsCopiesOfAnExamShowWhatItEarned() {
        TestLab lab = term.start("sam", "final");
        lab.run("kubectl create configmap first; answer why because; sleep 5");
        lab.post("/snapshots", "name", "answered").expect(201);
        lab.run("kubectl delete configmap first given-" + numberOf(lab) + "; sleep 5");
        lab.post("/submit").expect(200);
        Client staff = term.instructor();
        JsonObject source = JsonObject.of("simulation", lab.name());

        staff.post(term.path("/students/sam/review"), JsonObject.of("name", "review"))
                .expect(201);
        staff.post("/simulations", JsonObject.of("name", "present", "from", source))
                .expect(201);
        staff.post("/simulations", JsonObject.of("name", "earlier", "from", source.with("snapshot", "answered")))
                .expect(201);

        assertThat(term.grade("sam", "final").integer("score")).isEqualTo(681);
        assertThat(Stream.of("review", "present", "earlier"))
                .map(name -> new TestLab(staff, name).get("/progress").integer("score"))
                .containsExactly(681, 681, 781);
    }

    @Test
    void aReleaseShowsNothingToOneWhoIsStillSitting() {
        TestLab lab = term.start("kim", "final");
        term.change("final", "released", true).expect(200);
        lab.run("kubectl create configmap first; sleep 5");

        assertThat(lab.get("/progress").bool("withheld")).isTrue();
        assertThat(term.own("kim", "final").object("grade").bool("withheld")).isTrue();
        assertThat(lab.post("/submit").expect(200).integer("score")).isEqualTo(731);
    }

    @Test
    void eachAttemptHasItsOwnValuesAndAResetKeepsThem() {
        TestLab sam = term.start("sam", "final");
        String number = numberOf(sam);
        sam.run("kubectl create configmap extra");

        term.instructor()
                .post(term.path("/actions"), JsonObject.of("action", "reset", "students", List.of("sam")))
                .expect(200);

        assertThat(sam.run("kubectl get configmaps -o name"))
                .contains("given-" + number)
                .doesNotContain("extra");
        assertThat(numberOf(term.start("kim", "final"))).isNotEqualTo(number);
    }

    @Test
    void workThatNobodyHandsInIsJudgedAtItsEndEvenAsleepAndAgainAfterMoreTime() {
        TestLab lab = term.start("sam", "final");
        String own = "configmap n" + numberOf(lab);
        lab.run("kubectl create " + own);
        TestService.hibernate(lab);

        pass(ofMinutes(61));
        assertThat(term.grade("sam", "final").integer("score")).isEqualTo(200);

        term.extend("sam", "final", "extraMinutes", 30).expect(200);
        assertThat(term.grade("sam", "final").integer("score")).isZero();
        lab.run("kubectl create configmap first; sleep 5");
        pass(ofMinutes(30));
        assertThat(term.grade("sam", "final").integer("score")).isEqualTo(931);
    }

    @Test
    void aLabThatIsDeletedIsJudgedFirst() {
        TestLab lab = term.start("sam", "final");
        lab.run("kubectl create configmap n" + numberOf(lab));

        term.instructor().delete(lab.path("")).expect(204);

        JsonObject attempt = term.grade("sam", "final").objects("attempts").get(0);
        assertThat(attempt.integer("score") + " " + attempt.string("ending")).isEqualTo("200 labGone");
    }

    @Test
    void handingInFromTheTerminalEndsTheAttemptForGood() {
        TestLab lab = term.start("sam", "final");

        assertThat(lab.exec("submit --yes; sleep 5; kubectl create configmap first")
                        .string("stdout"))
                .startsWith("Handed in.");
        term.extend("sam", "final", "extraMinutes", 30).expect(200);

        assertThat(lab.post("/exec", "command", "true").refusal(403)).contains("was handed in");
        lab.post("/answers", "objective", "why", "answer", "because").expect(403);
        lab.post("/submit").expect(200);
        JsonObject attempt = term.grade("sam", "final").objects("attempts").get(0);
        assertThat(attempt.integer("score") + " " + attempt.string("ending")).isEqualTo("0 submitted");
    }
}
