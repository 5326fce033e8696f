package dev.kubesim.service.gradebook;

import static dev.kubesim.service.testing.TestClass.assignment;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.classroom.Deadlines;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.Postgres;
import dev.kubesim.service.testing.Regrades;
import dev.kubesim.service.testing.Replica;
import dev.kubesim.service.testing.TestClass;
import dev.kubesim.service.testing.TestClock;
import dev.kubesim.service.testing.TestLab;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A whole term through the API, on a service that is restarted amid the exam. The test keeps a gradebook of its own. */
@OnBothDatabases
final class TermTest {
    private static final int STUDENTS = 120;

    /** Its second check takes any colour, where the briefing asks for blue. */
    private static final String FILE = """
            title: Three maps
            briefing: Make the ConfigMaps a, b with colour=blue, and c.
            objectives:
              - {id: a, title: Make a, points: 10, checks: [{cel: "'a' in configmap"}], solution: kubectl create configmap a}
              - id: b
                title: Make b
                points: 7
                checks: [{cel: "'b' in configmap"}]
                hints: [{text: Use --from-literal., cost: 2}]
                solution: kubectl create configmap b --from-literal=colour=blue
              - {id: c, title: Make c, points: 13, judged: atSubmission, checks: [{cel: "'c' in configmap"}], solution: kubectl create configmap c}
            """;

    private static final String MENDED =
            FILE.replace("'b' in configmap", "'b' in configmap && configmap.b.data.colour == 'blue'");
    private static final Map<String, Integer> WEIGHTS = ImmutableMap.of("week-1", 1, "week-2", 2, "final", 4);

    /** What a student does in one attempt. The colour is "" if they do not make b. */
    private record Work(boolean makesA, String colour, boolean makesC, boolean takesHint, boolean submits) {
        static Work draw(Random random, boolean mayTakeHint) {
            return new Work(
                    random.nextInt(10) > 0,
                    List.of("", "red", "blue", "blue").get(random.nextInt(4)),
                    random.nextBoolean(),
                    random.nextInt(4) == 0 && mayTakeHint,
                    random.nextInt(3) > 0);
        }

        int score(boolean wantsBlue) {
            boolean winsB = wantsBlue ? colour.equals("blue") : !colour.isEmpty();
            return Math.max(0, (makesA ? 10 : 0) + (winsB ? 7 : 0) + (makesC ? 13 : 0) - (takesHint ? 2 : 0));
        }

        void begin(TestLab lab) {
            lab.run((takesHint ? "hint b; " : "") + (makesA ? "kubectl create configmap a; " : "") + "sleep 2");
        }

        void finish(TestLab lab) {
            lab.run((colour.isEmpty() ? "" : "kubectl create configmap b --from-literal=colour=" + colour + "; ")
                    + (makesC ? "kubectl create configmap c; " : "") + "sleep 2");
            if (submits) {
                lab.post("/submit").expect(200);
            }
        }
    }

    private final TestClock clock = new TestClock();
    private final Random random = new Random(19);
    private final List<String> students =
            IntStream.range(0, STUDENTS).mapToObj("s%03d"::formatted).toList();

    /** In hundredths of a point, by subject and assignment. */
    private final Table<String, String, Integer> expected = TreeBasedTable.create();

    @Test
    void theGradebookEqualsOneThatIsKeptApart(@TempDir Path data) throws IOException {
        try (Postgres database = Postgres.isWanted() ? new Postgres() : null) {
            String url = "--spring.datasource.url=" + (database == null ? "embedded" : database.url());
            TestClass term;
            Map<String, Work> exam;
            try (Replica service = new Replica(clock, data, url)) {
                term = setUp(service.admin());
                firstWeek(term, service);
                secondWeek(term, service);
                pass(ofDays(70), service);
                exam = draw(students.subList(1, STUDENTS), false);
                term.instructor()
                        .send("PATCH", term.path("/students/s001"), JsonObject.of("extraTimePercent", 50))
                        .expect(200);
                exam.entrySet().parallelStream()
                        .forEach(each -> each.getValue().begin(term.start(each.getKey(), "final")));
            }
            clock.advance(ofMinutes(20));
            try (Replica service = new Replica(clock, data, url)) {
                TestClass restarted = term.at(service.admin().url());
                finishTheExam(restarted, exam, service);
                assertGradebook(restarted);
            }
        }
    }

    private TestClass setUp(Client instructor) {
        instructor.send("PUT", "/scenarios/maps", Bytes.utf8(FILE)).expect(200);
        String roster = students.stream()
                .map(subject -> subject + ",Zoë " + subject + ",0" + subject.substring(1) + "\n")
                .collect(Collectors.joining("", "username,name,student number\n", ""));
        return TestClass.create(
                instructor,
                JsonObject.of("roster", roster),
                assignment("week-1", "weight", 1, "attempts", 2, "latePercentPerDay", 15)
                        .with("dueAt", clock.in(ofDays(4)))
                        .with("closesAt", clock.in(ofDays(7))),
                assignment("week-2", "weight", 2, "attempts", 2, "counts", "last")
                        .with("opensAt", clock.in(ofDays(7)))
                        .with("closesAt", clock.in(ofDays(14))),
                assignment("final", "weight", 4, "mode", "exam", "minutes", 90)
                        .with("opensAt", clock.in(ofDays(84)))
                        .with("closesAt", clock.in(ofDays(85))));
    }

    /** A hundred are on time. Of those who come two days late, ten retake it, ten are new, and one has an extension. */
    private void firstWeek(TestClass term, Replica service) {
        Map<String, Work> onTime = draw(students.subList(0, 100), true);
        onTime.replaceAll((subject, work) -> subject.compareTo("s090") < 0 ? work : submitted(work));
        play(term, "week-1", onTime)
                .forEach((subject, work) -> expected.put(subject, "week-1", work.score(false) * 100));
        term.extend("s105", "week-1", "dueAt", clock.in(ofDays(6))).expect(200);
        pass(ofDays(5).plusHours(1), service);
        play(term, "week-1", draw(students.subList(90, 110), true))
                .forEach((subject, work) -> expected.row(subject)
                        .merge("week-1", work.score(false) * (subject.equals("s105") ? 100 : 70), Math::max));
        pass(ofDays(2), service);
        term.tryToStart("s110", "week-1").expect(403);
    }

    /** The last attempt counts, one student gets more time after the end, and then the check is mended. */
    private void secondWeek(TestClass term, Replica service) {
        Map<String, Work> work = draw(students.subList(5, STUDENTS), true);
        work.replaceAll((subject, each) -> subject.compareTo("s110") < 0 ? each : submitted(each));
        play(term, "week-2", work);
        work.putAll(play(term, "week-2", draw(students.subList(110, STUDENTS), true)));
        Work interrupted = new Work(true, "blue", true, false, false);
        TestLab lab = term.start("s000", "week-2");
        interrupted.begin(lab);
        pass(ofDays(7), service);
        term.extend("s000", "week-2", "closesAt", clock.in(ofMinutes(10))).expect(200);
        interrupted.finish(lab);
        work.put("s000", interrupted);
        pass(ofMinutes(10), service);

        regrade(term);
        work.forEach((subject, each) -> expected.put(subject, "week-2", each.score(true) * 100));
        term.mark("s001", "week-2", "score", 21.5, "comment", "Shown in person.")
                .expect(200);
        expected.put("s001", "week-2", 2150);
    }

    private static void regrade(TestClass term) {
        Client instructor = term.instructor();
        instructor.send("PUT", "/scenarios/maps", Bytes.utf8(MENDED)).expect(200);
        String week = term.path("/assignments/week-2");
        JsonObject preview = Regrades.preview(instructor, week);
        assertThat(preview.integer("changed")).isPositive();
        Regrades.apply(instructor, week, preview);
    }

    /** One student has extra time and uses it. Another has none, and comes back as late. */
    private void finishTheExam(TestClass term, Map<String, Work> exam, Replica service) {
        Work unhurried = requireNonNull(exam.remove("s001"));
        Work tooLate = requireNonNull(exam.remove("s002"));
        exam.entrySet().parallelStream().forEach(each -> each.getValue().finish(term.start(each.getKey(), "final")));
        pass(ofMinutes(75), service);
        new TestLab(term.student("s002"), "term-final-s002")
                .post("/exec", "command", "kubectl create configmap c")
                .expect(403);
        unhurried.finish(term.start("s001", "final"));
        pass(ofDays(1), service);

        exam.put("s001", unhurried);
        exam.put("s002", new Work(tooLate.makesA(), "", false, false, false));
        exam.forEach((subject, work) -> expected.put(subject, "final", work.score(false) * 100));
        assertThat(term.own("s003", "final").object("grade").has("score")).isFalse();
        term.change("final", "released", true).expect(200);
    }

    private void assertGradebook(TestClass term) throws IOException {
        List<String> wanted = Lists.transform(students, this::expectedRow);
        List<String> paged = new ArrayList<>();
        for (String after = ""; paged.isEmpty() || !after.isEmpty(); ) {
            JsonObject page = term.instructor()
                    .get(term.path("/grades?limit=50&after=" + after))
                    .expect(200);
            page.objects("items").forEach(row -> paged.add(rowOf(row)));
            after = page.string("next");
        }
        assertThat(paged).isEqualTo(wanted);
        assertThat(students)
                .extracting(subject -> rowOf(term.student(subject)
                        .get(term.path("/grades"))
                        .expect(200)
                        .objects("items")
                        .get(0)))
                .isEqualTo(wanted);
        String csv = new String(
                term.instructor().get(term.path("/grades?format=csv")).body().toArray(), UTF_8);
        assertThat(CSVParser.parse(
                                csv.substring(1),
                                CSVFormat.RFC4180.builder().setHeader().get())
                        .getRecords())
                .extracting(row ->
                        row.get("subject") + " " + String.join(" ", row.toList().subList(3, 7)))
                .isEqualTo(wanted);
    }

    private static String rowOf(JsonObject row) {
        return WEIGHTS.keySet().stream()
                .map(name -> row.at("assignments", name).get("score").asText())
                .collect(Collectors.joining(
                        " ", row.string("subject") + " " + row.get("total").asText() + " ", ""));
    }

    /** In whole numbers: the weights add up to 7, and each assignment has 30 points. */
    private String expectedRow(String subject) {
        Map<String, Integer> scores = expected.row(subject);
        int weighted = WEIGHTS.entrySet().stream()
                .mapToInt(weight -> weight.getValue() * scores.getOrDefault(weight.getKey(), 0))
                .sum();
        return WEIGHTS.keySet().stream()
                .map(name -> decimal(scores.getOrDefault(name, 0)))
                .collect(Collectors.joining(" ", subject + " " + decimal((weighted * 100 + 105) / 210) + " ", ""));
    }

    private static String decimal(int hundredths) {
        return BigDecimal.valueOf(hundredths, 2).stripTrailingZeros().toPlainString();
    }

    private Map<String, Work> draw(List<String> subjects, boolean mayTakeHint) {
        Map<String, Work> drawn = new TreeMap<>();
        subjects.forEach(subject -> drawn.put(subject, Work.draw(random, mayTakeHint)));
        return drawn;
    }

    private static Work submitted(Work work) {
        return new Work(work.makesA(), work.colour(), work.makesC(), work.takesHint(), true);
    }

    @CanIgnoreReturnValue
    private static Map<String, Work> play(TestClass term, String assignment, Map<String, Work> work) {
        work.entrySet().parallelStream().forEach(each -> {
            TestLab lab = term.start(each.getKey(), assignment);
            each.getValue().begin(lab);
            each.getValue().finish(lab);
        });
        return work;
    }

    private void pass(Duration time, Replica service) {
        clock.advance(time);
        service.bean(Deadlines.class).sweep();
    }
}
