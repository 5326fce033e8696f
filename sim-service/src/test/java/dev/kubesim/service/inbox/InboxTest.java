package dev.kubesim.service.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import java.util.List;
import org.junit.jupiter.api.Test;

final class InboxTest {
    private final Client instructor = TestScenario.newTenant();
    private final Client ines = instructor.as(instructor
            .post("/tokens", JsonObject.of("role", "instructor", "subject", "ines"))
            .expect(201)
            .string("token"));
    private final List<TestLab> labs = TestScenario.labsOf(
            instructor,
            instructor
                    .post("/classes", TestScenario.classRequest("monday", "kim", "sam"))
                    .expect(201));
    private final Client kim = labs.get(0).client();
    private final TestLab sam = labs.get(1);

    @Test
    void whatStaffDoStaysWithItsSenderThroughARestoreUntilItIsRead() {
        sam.post("/snapshots", "name", "before").expect(201);
        say("monday", "Two things:\n  1. Zoë's\n  2. <b>");
        sam.post("/restore", "snapshot", "before").expect(200);
        for (String action : List.of("pause", "pause", "resume", "resume", "reset")) {
            ines.post("/classes/monday/actions", JsonObject.of("action", action, "students", List.of("sam")))
                    .expect(200);
        }

        List<JsonObject> unread = unread(sam.client());
        assertThat(unread)
                .map(message -> message.string("kind") + " " + message.string("sender"))
                .containsExactly("message ines", "pause ines", "resume ines", "reset ines");
        assertThat(unread.get(0).string("text")).isEqualTo("Two things:\n  1. Zoë's\n  2. <b>");
        assertThat(unread.get(3).string("text")).contains("before-reset-1");

        markRead(kim, unread.get(0));
        markRead(sam.client(), unread.get(1));
        assertThat(unread(sam.client())).containsExactly(unread.get(0), unread.get(2), unread.get(3));
        assertThat(unread(kim)).hasSize(1);
    }

    @Test
    void aPauseOrARestoreFromTheLabsOwnPageIsToldTooUnlessItIsTheStudents() {
        sam.setClock("paused", 1);
        sam.post("/snapshots", "name", "before").expect(201);
        assertThat(unread(sam.client())).isEmpty();

        TestLab visited = new TestLab(ines, sam.name());
        visited.setClock("paused", 1);
        visited.post("/restore", "snapshot", "before").expect(200);
        assertThat(unread(sam.client())).map(message -> message.string("kind")).containsExactly("pause", "reset");
    }

    @Test
    void aMessageWaitsForAStudentWithNoLabAndOnlyTheirTokensOfThatClassSeeIt() {
        JsonObject request = JsonObject.of(
                "name",
                "term",
                "students",
                List.of("sam"),
                "assignments",
                List.of(JsonObject.of("name", "one", "scenario", "maps")));
        Client inTerm = instructor.as(instructor
                .post("/classes", request)
                .expect(201)
                .objects("students")
                .get(0)
                .string("token"));
        Client everywhere = instructor.newStudent("sam");
        assertThat(say("term", "Welcome.").bool("ok")).isTrue();

        assertThat(unread(inTerm)).map(message -> message.string("class")).containsExactly("term");
        assertThat(unread(everywhere)).hasSize(1);
        assertThat(unread(sam.client())).isEmpty();
        assertThat(unread(TestScenario.newTenant().newStudent("sam"))).isEmpty();
        instructor.post("/classes/term/students/sam/token", "").expect(201);
        assertThat(unread(everywhere)).isEmpty();

        instructor.delete("/classes/term/students/sam").expect(204);
        instructor
                .post("/classes/term/students", JsonObject.of("students", List.of("sam")))
                .expect(201);
        assertThat(unread(instructor.newStudent("sam"))).isEmpty();
    }

    @Test
    void aFullInboxRefusesAMessageAndLosesNone() {
        for (int number = 0; number < Inbox.MAX_UNREAD; number++) {
            say("monday", "Number " + number);
        }

        assertThat(say("monday", "One more").string("error")).contains("100 unread messages");
        assertThat(unread(kim).get(0).string("text")).isEqualTo("Number 0");
    }

    /** Gives the first student's result. */
    private JsonObject say(String className, String text) {
        return ines.post("/classes/" + className + "/actions", JsonObject.of("action", "message", "message", text))
                .expect(200)
                .objects("results")
                .get(0);
    }

    private static List<JsonObject> unread(Client student) {
        return student.get("/me/messages").expect(200).objects("items");
    }

    private static void markRead(Client student, JsonObject message) {
        student.post("/me/messages/read", JsonObject.of("ids", List.of(message.get("id"))))
                .expect(204);
    }
}
