package dev.kubesim.service.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class StudentStateTest {
    private final Client instructor = TestScenario.newTenant();
    private final TestLab sam = TestScenario.labsOf(
                    instructor,
                    instructor
                            .post("/classes", TestScenario.classRequest("monday", "sam"))
                            .expect(201))
            .get(0);
    private final TestLab visited = new TestLab(instructor, sam.name());

    @AfterEach
    void putTheClockBack() {
        TestService.CLOCK.reset();
    }

    @Test
    void onlyTheStudentsOwnInputsAreTheirActivity() {
        sam.run("");
        visited.post("/hints").expect(200);
        visited.run("kubectl create configmap first");
        pass(6);
        assertThat(state()).isEqualTo("notStarted");
        assertThat(row().keys()).doesNotContain("lastActivity", "secondsOnObjective");

        sam.client()
                .send("PUT", sam.path("/files?path=notes.txt"), Bytes.utf8("a"))
                .expect(204);
        assertThat(state()).isEqualTo("working");
        pass(6);
        visited.run("true");
        assertThat(state()).isEqualTo("idle");
    }

    @Test
    void takingAHintIsStarting() {
        sam.post("/hints").expect(200);

        assertThat(state()).isEqualTo("working");
    }

    @Test
    void timeAwayIsNotTimeStuck() {
        tryFor(2);
        pass(4);
        assertThat(state()).isEqualTo("working");
        pass(600);
        assertThat(state()).isEqualTo("idle");
        tryFor(2);
        assertThat(state()).isEqualTo("working");
        tryFor(2);
        assertThat(state()).isEqualTo("stuck");
        assertThat(row().integer("secondsOnObjective")).isBetween(360, 480);
        pass(6);
        assertThat(state()).isEqualTo("idle");
    }

    @Test
    void aPauseAResetAndAWinEachEndBeingStuck() {
        tryFor(6);
        assertThat(state()).isEqualTo("stuck");
        act("pause");
        tryFor(6);
        assertThat(state()).isEqualTo("paused");
        act("resume");
        tryFor(2);
        assertThat(state()).isEqualTo("working");

        tryFor(4);
        assertThat(state()).isEqualTo("stuck");
        act("reset");
        assertThat(state()).isEqualTo("working");
        assertThat(row().keys()).doesNotContain("lastFailedCommand");

        tryFor(6);
        assertThat(state()).isEqualTo("stuck");
        sam.run("kubectl create configmap first");
        assertThat(state()).isEqualTo("working");
    }

    private void tryFor(int minutes) {
        sam.exec("false");
        for (int passed = 0; passed < minutes; passed += 2) {
            pass(2);
            sam.exec("false");
        }
    }

    private static void pass(int minutes) {
        TestService.CLOCK.advance(Duration.ofMinutes(minutes));
    }

    private void act(String action) {
        instructor
                .post("/classes/monday/actions", JsonObject.of("action", action))
                .expect(200);
    }

    private JsonObject row() {
        return instructor
                .get("/classes/monday/progress")
                .expect(200)
                .objects("students")
                .get(0);
    }

    private String state() {
        return row().string("state");
    }
}
