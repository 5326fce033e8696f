package dev.kubesim.service.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@OnBothDatabases
final class ResultsTest {
    private final Client instructor = TestScenario.newTenant();
    private final TestLab sam = TestScenario.labsOf(
                    instructor,
                    instructor
                            .post("/classes", TestScenario.classRequest("monday", "sam"))
                            .expect(201))
            .get(0);

    @Test
    void aDeletedLabKeepsItsRowAndWhatWasHandedIn() {
        work();
        review().expect(409);

        instructor.delete(sam.path("")).expect(204);

        assertKept();
        assertThat(instructor.get("/classes/monday/progress?format=csv").body().text())
                .contains("\r\nsam,monday-sam,10,20,");
    }

    @Test
    void anExpiredLabKeepsThemEvenIfItsNameIsTakenBeforeTheSweep() {
        work();
        SimulationKey key = TestService.keyOf(sam);
        TestService.bean(JdbcClient.class)
                .sql("UPDATE simulation SET expires_millis = 1000 WHERE id = ?")
                .param(key.id())
                .update();
        assertThat(row().string("endedAt")).isEqualTo("1970-01-01T00:00:01Z");

        TestLab.create(instructor, TestLab.request(sam.name()));

        assertKept();
        assertThat(row().string("endedAt")).isEqualTo("1970-01-01T00:00:01Z");
        instructor.get(sam.path("")).expect(200);
    }

    @Test
    void removingTheStudentDeletesTheResult() {
        SimulationKey key = TestService.keyOf(sam);
        instructor.delete(sam.path("")).expect(204);

        instructor.delete("/classes/monday/students/sam").expect(204);

        assertThat(TestService.bean(JdbcClient.class)
                        .sql("SELECT COUNT(*) FROM result WHERE simulation_id = ?")
                        .param(key.id())
                        .query(Long.class)
                        .single())
                .isZero();
    }

    private void work() {
        sam.run("kubectl create configmap first; head -c 600000 /dev/urandom > noise; echo essay > answer.txt");
    }

    private void assertKept() {
        assertThat(row().integer("score")).isEqualTo(10);
        assertThat(row().string("endedAt")).isNotEmpty();
        TestLab review = new TestLab(instructor, review().expect(201).string("name"));
        assertThat(review.run("cat answer.txt")).isEqualTo("essay\n");
        assertThat(review.get("/progress").integer("score")).isEqualTo(10);
        assertThat(row().integer("score")).isEqualTo(10);
    }

    private Client.Reply review() {
        return instructor.post("/classes/monday/students/sam/review", JsonObject.of("name", "review"));
    }

    private JsonObject row() {
        return Iterables.getOnlyElement(
                instructor.get("/classes/monday/progress").expect(200).objects("students"));
    }
}
