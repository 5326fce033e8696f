package dev.kubesim.service.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

final class EnrolmentTest {
    private static final String FIRST = """
            Email,Name,Student number
            al@x.org,Al Bo,1001
            kim@x.org,Kim Park,1002
            lee@x.org,Lee Ng,1003
            sam@x.org,Sam Lee,1004
            """;
    private static final JsonObject LATER = JsonObject.of("roster", """
            Email,Name,Student number
            AL@x.org,,1001
            kim.choi@x.org,Kim Choi,1002
            sam@x.org,Samuel Lee,
            zoë@x.org,Zoë Doe,1005
            """);

    private final Client instructor = TestScenario.newTenant();

    @Test
    void aRosterThatIsUploadedAgainAddsAndRenamesAndLosesNobodysWork() {
        List<TestLab> labs = create();
        labs.get(1).run("kubectl create configmap first");
        labs.get(2).run("kubectl create configmap first");

        JsonObject foreseen = instructor
                .post("/classes/monday/roster", LATER.with("dryRun", true))
                .expect(200);
        assertThat(students()).hasSize(4).contains("sam@x.org|Sam Lee|1004|0");
        JsonObject done = instructor.post("/classes/monday/roster", LATER).expect(200);

        assertThat(done.without("added")).isEqualTo(foreseen.without("added"));
        assertThat(done.integer("unchanged")).isOne();
        assertThat(done.objects("changed"))
                .map(change -> change.string("listedAs"))
                .containsExactlyInAnyOrder("kim.choi@x.org", "sam@x.org");
        assertThat(done.objects("absent"))
                .map(student -> student.string("subject"))
                .containsExactly("lee@x.org");
        assertThat(students())
                .containsExactly(
                        "al@x.org|Al Bo|1001|0",
                        "kim@x.org|Kim Choi|1002|10",
                        "lee@x.org|Lee Ng|1003|10",
                        "sam@x.org|Samuel Lee|1004|0",
                        "zoë@x.org|Zoë Doe|1005|0");
        assertThat(labs.get(2).run("kubectl get configmap first -o name")).isEqualTo("configmap/first\n");
        assertThat(subjectOf(done.objects("added").get(0))).isEqualTo("zoë@x.org");
        assertThat(instructor.get("/audit").expect(200).objects("items").stream()
                        .flatMap(entry -> entry.objects("changes").stream()))
                .anyMatch(change -> change.string("was").equals("Sam Lee")
                        && change.string("became").equals("Samuel Lee"));
        assertThat(instructor.post("/classes/monday/roster", LATER).expect(200).objects("added"))
                .isEmpty();
    }

    @Test
    void linksWhoseAnswerWasLostCanBeHadAgain() {
        List<TestLab> labs = create();
        instructor
                .post("/classes/monday/roster", LATER, "Idempotency-Key", "once")
                .expect(200);

        JsonObject again = instructor
                .post("/classes/monday/roster", LATER, "Idempotency-Key", "once")
                .expect(200);
        assertThat(again.objects("added")).map(this::subjectOf).containsExactly("zoë@x.org");

        instructor.delete(labs.get(0).path("")).expect(204);
        assertThat(instructor
                        .post("/classes/monday/roster/links", "{}")
                        .expect(201)
                        .objects("students"))
                .map(this::subjectOf)
                .containsExactly("kim@x.org", "lee@x.org", "sam@x.org", "zoë@x.org");
        assertThat(labs.get(1).run("echo still")).isEqualTo("still\n");
    }

    @Test
    void anotherSpellingIsTheSameStudentAndARemovalTakesAllOrNone() {
        create();

        assertThat(instructor
                        .post("/classes/monday/students", named("SAM@x.org"))
                        .refusal(409))
                .contains("already in the class");
        assertThat(remove("al@x.org", "nobody").refusal(400)).contains("\"nobody\" is not in the class");
        remove().expect(400);
        assertThat(students()).hasSize(4);
        remove("AL@x.org", "lee@x.org").expect(204);
        assertThat(students()).hasSize(2);
    }

    @Test
    void subjectsThatOnlyAnEarlierReleaseTookStayApartAndCanBeRemoved() {
        String name = TestService.uniqueName();
        String path = "/classes/" + name;
        instructor
                .post("/classes", named("anna@x.org").with("name", name).with("assignments", List.of()))
                .expect(201);
        for (String subject : List.of("Anna@x.org", "..")) {
            TestService.bean(JdbcClient.class)
                    .sql("INSERT INTO student (class_id, subject) SELECT id, ? FROM classroom WHERE name = ?")
                    .params(subject, name)
                    .update();
        }

        JsonObject update = instructor
                .post(path + "/roster", JsonObject.of("roster", "email,name\nanna@x.org,Anna"))
                .expect(200);
        assertThat(update.objects("absent"))
                .map(student -> student.string("subject"))
                .containsExactlyInAnyOrder("Anna@x.org", "..");
        instructor.delete(path + "/students/ANNA@x.org").expect(404);
        instructor.post(path + "/roster/removals", named("Anna@x.org", "..")).expect(204);
        assertThat(instructor.get(path).expect(200).objects("students"))
                .map(student -> student.string("name"))
                .containsExactly("Anna");
    }

    private List<TestLab> create() {
        JsonObject request = TestScenario.classRequest("monday").with("roster", FIRST);
        return TestScenario.labsOf(
                instructor, instructor.post("/classes", request).expect(201));
    }

    private Client.Reply remove(String... subjects) {
        return instructor.post("/classes/monday/roster/removals", named(subjects));
    }

    private static JsonObject named(String... subjects) {
        return JsonObject.of("students", List.of(subjects));
    }

    private String subjectOf(JsonObject student) {
        return instructor.as(student.string("token")).get("/me").expect(200).string("subject");
    }

    private List<String> students() {
        return instructor.get("/classes/monday/progress").expect(200).objects("students").stream()
                .map(row -> String.join(
                        "|",
                        row.string("subject"),
                        row.string("name"),
                        row.string("studentNumber"),
                        row.get("score").asText()))
                .toList();
    }
}
