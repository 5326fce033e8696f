package dev.kubesim.service.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.storage.Checkpoints;
import dev.kubesim.service.storage.Checksums;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Stored history that this engine cannot read is never passed over in silence. */
@OnBothDatabases
final class UnreadableHistoryTest {
    private final Client instructor = TestScenario.newTenant();
    private final TestLab sam = TestScenario.labsOf(
                    instructor,
                    instructor
                            .post("/classes", TestScenario.classRequest("monday", "sam"))
                            .expect(201))
            .get(0);
    private final SimulationKey key = TestService.keyOf(sam);
    private final JdbcClient jdbc = TestService.bean(JdbcClient.class);

    /** Neither JSON, nor the gzip that the second begins as. */
    @ParameterizedTest
    @ValueSource(strings = {"{\"@vers", "\u001f damaged"})
    void aDamagedInputFailsTheLabWhichCanGoBackToBeforeIt(String damaged) {
        sam.run("echo first > log");
        long sound = sam.lastEventId();
        sam.run("echo second >> log");
        long lost = sam.lastEventId();
        crash();
        replaceLastInput(damaged.getBytes(UTF_8));

        assertThat(sam.post("/exec", "command", "cat log").refusal(409)).contains("has failed", "cannot be read");
        assertThat(sam.post("/restore", "atEvent", lost).refusal(409)).contains("cannot be rebuilt exactly");
        assertThat(instructor
                        .get(sam.path("/object-history?object=configmap/none"))
                        .refusal(409))
                .contains("cannot be replayed");

        sam.post("/restore", "atEvent", sound).expect(200);
        assertThat(sam.run("cat log")).isEqualTo("first\n");
    }

    @Test
    void aLabWithADamagedInputCanBeDeletedAndItsScoreStands() {
        sam.run("kubectl create configmap first");
        crash();
        replaceLastInput("\u001f damaged".getBytes(UTF_8));

        instructor.delete(sam.path("")).expect(204);

        assertThat(instructor
                        .post("/classes/monday/students/sam/review", JsonObject.of("name", "review"))
                        .refusal(409))
                .contains("left no sound state");
        assertThat(instructor
                        .get("/classes/monday/progress")
                        .expect(200)
                        .objects("students")
                        .get(0)
                        .integer("score"))
                .isEqualTo(10);
    }

    @Test
    void anInputOfANewerVersionIsLeftForThatVersion() {
        sam.run("echo kept > log");
        crash();
        byte[] input = jdbc.sql("SELECT input FROM journal WHERE simulation_id = ? ORDER BY steps DESC LIMIT 1")
                .param(key.id())
                .query((row, number) -> row.getBytes(1))
                .single();
        replaceLastInput(
                new String(input, UTF_8).replaceFirst("(\"@version\":)", "$199").getBytes(UTF_8));

        assertThat(sam.post("/exec", "command", "cat log").refusal(409)).contains("newer KubeSim");

        replaceLastInput(input);
        assertThat(sam.run("cat log")).isEqualTo("kept\n");
    }

    @Test
    void aCheckpointOfANewerVersionIsLeftForThatVersion() throws IOException {
        sam.run("echo kept > log");
        TestService.hibernate(sam);
        Moment last = TestService.bean(Heads.class).get(key).moment();
        byte[] state = TestService.bean(Checkpoints.class)
                .read(key, last)
                .orElseThrow()
                .state()
                .toArray();
        replaceCheckpoint(last, ofALaterFormat());

        assertThat(sam.post("/exec", "command", "cat log").refusal(409)).contains("newer");

        replaceCheckpoint(last, state);
        assertThat(sam.run("cat log")).isEqualTo("kept\n");
    }

    @Test
    void aResetOfAFailedLabKeepsItsLastStoredState() {
        sam.run("echo essay > answer.txt");
        crash();
        jdbc.sql("UPDATE head SET failure = '\"a bug\"' WHERE simulation_id = ?")
                .param(key.id())
                .update();

        JsonObject reset = instructor
                .post("/classes/monday/actions", JsonObject.of("action", "reset"))
                .expect(200);

        assertThat(reset.toString()).contains("before-reset-1");
        assertThat(sam.exec("cat answer.txt").integer("exitCode")).isOne();
        instructor
                .post(sam.path("/restore"), JsonObject.of("snapshot", "before-reset-1"))
                .expect(200);
        assertThat(sam.run("cat answer.txt")).isEqualTo("essay\n");
    }

    @Test
    void aDamagedSnapshotIsRefusedAndTheLabGoesOn() {
        sam.post("/snapshots", "name", "saved").expect(201);
        sam.run("echo kept > log");
        jdbc.sql("UPDATE snapshot SET state = ? WHERE simulation_id = ?")
                .params(new byte[] {1, 2, 3}, key.id())
                .update();

        assertThat(sam.post("/restore", "snapshot", "saved").refusal(409)).contains("is damaged");

        assertThat(sam.run("cat log")).isEqualTo("kept\n");
    }

    /** Unloads it, and takes away any checkpoint that has followed its inputs. */
    private void crash() {
        TestService.bean(Hosting.class).forget(key).block();
        jdbc.sql("DELETE FROM checkpoint WHERE simulation_id = ? AND NOT anchor")
                .param(key.id())
                .update();
    }

    private void replaceLastInput(byte[] input) {
        jdbc.sql("""
                UPDATE journal SET input = :input WHERE simulation_id = :id
                AND steps = (SELECT MAX(steps) FROM journal WHERE simulation_id = :id)""").param("input", input).param("id", key.id()).update();
    }

    private void replaceCheckpoint(Moment moment, byte[] state) {
        jdbc.sql("UPDATE checkpoint SET state = ?, checksum = ? WHERE simulation_id = ? AND steps = ?")
                .params(state, Checksums.of(Bytes.copyOf(state)), key.id(), moment.steps())
                .update();
    }

    private static byte[] ofALaterFormat() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = Gzip.compressing(packed)) {
            out.write("{\"format\":99}".getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
