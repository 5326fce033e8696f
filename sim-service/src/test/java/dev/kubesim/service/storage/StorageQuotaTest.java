package dev.kubesim.service.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@OnBothDatabases
final class StorageQuotaTest {
    private static final int MEBIBYTE = 1 << 20;

    private final Client instructor =
            TestService.newTenant(TestService.uniqueName(), JsonObject.of("storedBytesPerSimulation", 2 * MEBIBYTE));
    private final TestLab lab =
            TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
    private final TestLab student = new TestLab(instructor.newStudent("sam"), "lab");
    private final JdbcClient jdbc = TestService.bean(JdbcClient.class);
    private final Random random = new Random(1);

    @Test
    void overwritingOneFileFillsTheLabUntilItsHistoryIsCleared() {
        TestLab neighbour = TestLab.create(instructor, TestLab.request("neighbour"));
        assertThat(Stream.generate(() -> upload(student, MEBIBYTE / 2).status()).limit(6))
                .containsExactly(204, 204, 204, 204, 403, 403);

        assertThat(student.post("/exec", "command", "true").refusal(403)).contains("quota.storedBytesPerSimulation");
        student.post("/clock/advance", "seconds", 1).expect(403);
        student.post("/snapshots", "name", "more").expect(403);
        assertThat(student.client().get(lab.path("/files?path=noise")).body().size())
                .isEqualTo(MEBIBYTE / 2);
        neighbour.run("true");

        student.client().delete(lab.path("/history")).expect(403);
        instructor.delete(lab.path("/history")).expect(204);

        assertThat(lab.events("")).isEmpty();
        assertThat(student.run("wc -c < noise").strip()).isEqualTo(Integer.toString(MEBIBYTE / 2));
        assertThat(lab.fork("copy", JsonObject.of("atEvent", lab.lastEventId())).digest())
                .isEqualTo(lab.digest());
    }

    @Test
    void keptAnswersAreChargedToTheirLabAndComeBackWhole() {
        List<Client.Reply> replies =
                IntStream.range(0, 6).mapToObj(this::largeAnswer).toList();

        assertThat(replies)
                .extracting(Client.Reply::status)
                .startsWith(200, 200)
                .endsWith(403);
        assertThat(largeAnswer(0).body()).isEqualTo(replies.get(0).body());
    }

    @Test
    void aSnapshotThatWouldNotFitIsRefusedUntilAnotherIsDeleted() {
        student.run("head -c 800000 /dev/urandom > noise");
        student.post("/snapshots", "name", "one").expect(201);
        student.post("/snapshots", "name", "two").expect(201);
        student.post("/snapshots", "name", "three").expect(403);

        student.client().delete(lab.path("/snapshots/one")).expect(204);

        student.post("/snapshots", "name", "three").expect(201);
    }

    @Test
    void aFullTenantMakesNoLabsButItsSmallOnesGoOn() {
        Client full = TestService.newTenant(TestService.uniqueName(), JsonObject.of("storedBytes", MEBIBYTE));
        TestLab small = TestLab.create(full, TestLab.request("small"));
        TestLab large = TestLab.create(full, TestLab.request("large"));

        assertThat(Stream.generate(() -> upload(large, 4_000_000).status()).limit(6))
                .startsWith(204, 204, 204, 204)
                .endsWith(403);

        assertThat(full.post("/simulations", TestLab.request("more")).refusal(403))
                .contains("quota.storedBytes:");
        small.run("kubectl get nodes");
        full.delete(large.path("")).expect(204);
        TestLab.create(full, TestLab.request("more"));
    }

    @Test
    void theCountIsWhatTheRowsHold() {
        student.run("kubectl create deployment web --image=nginx:1.27; sleep 30; head -c 300000 /dev/urandom > noise");
        student.post("/snapshots", "name", "gone").expect(201);
        student.client().delete(lab.path("/snapshots/gone")).expect(204);
        student.post("/snapshots", "name", "kept").expect(201);
        student.client()
                .post(lab.path("/exec"), JsonObject.of("command", "true"), "Idempotency-Key", "a")
                .expect(200);
        for (int round = 0; round < 3; round++) {
            student.advance(1);
            TestService.hibernate(lab);
        }
        SimulationKey key = TestService.keyOf(lab);
        TestService.bean(StoredBytes.class).store();

        long held = Stream.of(
                        "journal:input",
                        "event_batch:body",
                        "checkpoint:state",
                        "checkpoint_part:content",
                        "snapshot:state",
                        "snapshot_part:content",
                        "idempotent_call:body")
                .map(column -> column.split(":"))
                .mapToLong(column -> number("SUM(100 + OCTET_LENGTH(" + column[1] + "))", column[0], key))
                .sum();
        assertThat(number("bytes", "stored_bytes", key)).isEqualTo(held);
        assertThat(TestService.bean(StoredBytes.class).of(Account.of(key))).isEqualTo(held);
    }

    private long number(String expression, String table, SimulationKey key) {
        return jdbc.sql("SELECT " + expression + " FROM " + table + " WHERE simulation_id = ?")
                .param(key.id())
                .query(Long.class)
                .single();
    }

    private Client.Reply largeAnswer(int key) {
        return student.client()
                .post(
                        lab.path("/exec"),
                        JsonObject.of("command", "head -c 600000 /dev/urandom | base64"),
                        "Idempotency-Key",
                        "key-" + key);
    }

    private Client.Reply upload(TestLab target, int bytes) {
        byte[] noise = new byte[bytes];
        random.nextBytes(noise);
        return target.client().send("PUT", target.path("/files?path=noise"), Bytes.copyOf(noise));
    }
}
