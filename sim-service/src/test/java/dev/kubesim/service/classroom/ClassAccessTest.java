package dev.kubesim.service.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which tokens open which labs, and for how long. */
@OnBothDatabases
final class ClassAccessTest {
    private final Client instructor = TestScenario.newTenant();
    private final TestLab monday = enrol("monday");
    private final TestLab tuesday = enrol("tuesday");

    @Test
    void twoClassesWithTheSameIdDoNotOpenEachOthersLabs() {
        TestLab.create(instructor, TestLab.request("own").with("owner", "1"));

        monday.client().get(tuesday.path("")).expect(404);
        monday.client().get("/simulations/own").expect(404);
        assertThat(names(monday.client(), "")).containsExactly("monday-1");
        assertThat(names(monday.client(), "?class=tuesday")).isEmpty();
        assertThat(names(another("tuesday"), "")).containsExactly("tuesday-1");
        assertThat(names(instructor.newStudent("1"), "")).containsExactly("monday-1", "own", "tuesday-1");
    }

    @Test
    void reissuingEndsEveryLinkToThatLabAndNoOther() {
        Client general = instructor.newStudent("1");
        Client second = another("monday");

        Client reissued = instructor.as(instructor
                .post("/classes/monday/students/1/token", "")
                .expect(201)
                .string("token"));

        monday.client().get(monday.path("")).expect(401);
        second.get(monday.path("")).expect(401);
        general.get(monday.path("")).expect(404);
        assertThat(names(general, "")).containsExactly("tuesday-1");
        assertThat(names(reissued, "")).containsExactly("monday-1");
        assertThat(names(instructor.newStudent("1"), "?class=monday")).containsExactly("monday-1");
        tuesday.run("true");
    }

    @Test
    void aRemovedStudentsLinksDoNotOpenTheLabOfWhoeverGetsTheId() {
        Client general = instructor.newStudent("1");
        Client second = another("monday");

        instructor.delete("/classes/monday/students/1").expect(204);
        JsonObject added = instructor
                .post("/classes/monday/students", JsonObject.of("students", List.of("1")))
                .expect(201);

        second.get(monday.path("")).expect(401);
        general.get(monday.path("")).expect(404);
        TestScenario.labsOf(instructor, added).get(0).run("true");
    }

    @Test
    void aTokenLastsAsLongAsItsLab() {
        for (int ttlSeconds : List.of(7200, 0, 60)) {
            JsonObject lab = instructor
                    .send("PATCH", monday.path(""), JsonObject.of("ttlSeconds", ttlSeconds))
                    .expect(200);

            assertThat(instructor
                            .get("/tokens?subject=1&class=monday")
                            .expect(200)
                            .objects("items"))
                    .extracting(token -> token.string("expiresAt"))
                    .containsExactly(lab.string("expiresAt"));
        }
        assertThat(instructor.get("/tokens?subject=1").expect(200).objects("items"))
                .hasSize(2);
    }

    @Test
    void aStudentReadsOnlyTheBriefingsOfTheirOwnLabs() {
        instructor.send("PUT", "/scenarios/exam", Bytes.utf8(TestScenario.FILE)).expect(200);
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.FILE.replace("Two maps", "Next week")))
                .expect(200);

        assertThat(monday.client().get("/scenarios").expect(200).objects("items"))
                .extracting(briefing -> briefing.string("name") + ": " + briefing.string("title"))
                .containsExactly("maps: Two maps");
        assertThat(instructor.newStudent("nobody").get("/scenarios").expect(200).objects("items"))
                .isEmpty();
    }

    private TestLab enrol(String className) {
        JsonObject request = TestScenario.classRequest(className, "1").with("ttlSeconds", 3600);
        return TestScenario.labsOf(
                        instructor, instructor.post("/classes", request).expect(201))
                .get(0);
    }

    private Client another(String className) {
        return instructor.as(instructor
                .post("/classes/" + className + "/students/1/links", "")
                .expect(201)
                .string("token"));
    }

    private static List<String> names(Client client, String query) {
        return client.get("/simulations" + query).expect(200).objects("items").stream()
                .map(lab -> lab.string("name"))
                .toList();
    }
}
