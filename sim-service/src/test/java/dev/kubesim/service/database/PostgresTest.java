package dev.kubesim.service.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.tenant.Tenants;
import dev.kubesim.service.testing.Postgres;
import dev.kubesim.service.testing.Replica;
import dev.kubesim.service.testing.TestLab;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Storage keeps on PostgreSQL the promises that the other tests hold it to on H2. */
final class PostgresTest {
    private static final String READY = "kubectl get deployment web -o jsonpath='{.status.readyReplicas}'";

    @Test
    void aLabIsBrokenFencedRestartedAndRewound(@TempDir Path data) {
        try (Postgres database = new Postgres()) {
            String digest;
            List<JsonObject> history;
            String unflushed = "--spring.datasource.url=" + database.url() + "&options=-csynchronous_commit=off";
            try (Replica first = new Replica(data, unflushed)) {
                TestLab lab = TestLab.create(first.admin(), TestLab.request("lab"));
                healsFromADeadNode(lab);
                storesNothingUnderALostEpoch(first, lab);
                assertThat(first.bean(JdbcClient.class)
                                .sql("SHOW idle_in_transaction_session_timeout")
                                .query(String.class)
                                .single())
                        .isEqualTo("15s");
                assertThat(first.bean(JdbcClient.class)
                                .sql("SHOW synchronous_commit")
                                .query(String.class)
                                .single())
                        .isEqualTo("on");
                digest = lab.digest();
                history = lab.events("");
            }
            try (Replica second = new Replica(database, data)) {
                TestLab lab = new TestLab(second.admin(), "lab");
                assertThat(lab.digest()).isEqualTo(digest);
                assertThat(lab.events("")).isEqualTo(history);

                lab.post("/restore", "snapshot", "broken").expect(200);
                assertThat(lab.run(READY)).isEqualTo("4");
            }
            assertThat(data.resolve("kubesim.mv.db")).doesNotExist();
        }
    }

    private static void healsFromADeadNode(TestLab lab) {
        lab.run("kubectl create deployment web --image=nginx:1.27 --replicas=6; kubectl rollout status deploy/web");
        lab.post("/chaos", "type", "node-kill", "target", JsonObject.of("node", "node-2"))
                .expect(201);
        lab.advance(65);
        lab.post("/snapshots", "name", "broken").expect(201);
        lab.advance(335);
        assertThat(lab.run(READY)).isEqualTo("6");
        assertThat(lab.events("object=node/node-2"))
                .anyMatch(event -> event.object("data").string("reason").equals("NodeNotReady"));
    }

    /** The refusal unloads the lab with no checkpoint, so the last command also replays the journal. */
    private static void storesNothingUnderALostEpoch(Replica replica, TestLab lab) {
        lab.run("echo before > log # PostgreSQL's text cannot hold \0");
        UUID id = UUID.fromString(lab.get("").string("id"));
        replica.bean(Heads.class).claim(new SimulationKey(Tenants.DEFAULT, lab.name(), id));

        lab.post("/exec", "command", "echo fenced >> log").expect(503);

        assertThat(lab.run("cat log")).isEqualTo("before\n");
    }
}
