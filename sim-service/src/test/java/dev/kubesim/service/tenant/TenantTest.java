package dev.kubesim.service.tenant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.simulation.Simulations;
import dev.kubesim.service.storage.BulkDeletion;
import dev.kubesim.service.storage.Catalogue;
import dev.kubesim.service.storage.EventStore;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@OnBothDatabases
final class TenantTest {
    private final Client admin = TestService.admin();
    private final String tenant = TestService.uniqueName();

    private Client create(JsonObject quota) {
        return admin.as(admin.post("/tenants", JsonObject.of("name", tenant, "quota", quota))
                .expect(201)
                .string("token"));
    }

    @Test
    void aQuotaHoldsEvenAgainstCallsThatComeTogether() {
        Client instructor = create(JsonObject.of("simulations", 2, "nodes", 3, "snapshots", 1));

        List<CompletableFuture<Client.Reply>> replies = IntStream.range(0, 5)
                .mapToObj(number -> instructor.sendAsync("POST", "/simulations", TestLab.request("lab-" + number)))
                .toList();
        assertThat(replies)
                .extracting(reply -> reply.join().status())
                .containsExactlyInAnyOrder(201, 201, 403, 403, 403);

        admin.send("PATCH", "/tenants/" + tenant, JsonObject.of("quota", JsonObject.of("nodes", 3, "snapshots", 1)))
                .expect(200);
        assertThat(instructor
                        .post("/simulations", TestLab.request("big").with("nodes", 4))
                        .refusal(403))
                .contains("quota.nodes");
        TestLab lab = TestLab.create(instructor, TestLab.request("third"));
        lab.post("/snapshots", "name", "one").expect(201);
        assertThat(lab.post("/snapshots", "name", "two").refusal(403)).contains("quota.snapshots");
        assertThat(lab.get("/snapshots").objects("items")).hasSize(1);
    }

    @Test
    void deletingATenantLeavesNothingForOneThatTakesItsName() {
        Client instructor = create(JsonObject.EMPTY);
        TestLab lab = TestLab.create(instructor, TestLab.request("lab"));
        SimulationKey key = TestService.keyOf(lab);
        admin.post("/tenants", JsonObject.of("name", tenant)).expect(409);

        admin.delete("/tenants/" + tenant).expect(204);
        Client successor = create(JsonObject.EMPTY);

        instructor.get("/simulations").expect(401);
        successor.get("/simulations/lab").expect(404);
        assertThat(TestService.bean(EventStore.class).find(key, 1)).isEmpty();
        admin.delete("/tenants/default").expect(409);
    }

    @Test
    void aQuotaOfBytesBoundsFilesTooAndALargeLabIsDeletedWhole() {
        TestLab lab = TestLab.create(create(JsonObject.of("bytes", 40 << 20)), TestLab.request("lab"));
        SimulationKey key = TestService.keyOf(lab);
        lab.run("head -c 5M /dev/urandom > random");
        lab.post("/snapshots", "name", "large").expect(201);
        TestService.hibernate(lab);

        assertThat(lab.run("df -h . | awk 'NR == 2 {print $2}'")).startsWith("20");
        assertThat(lab.exec("head -c 15M /dev/zero > zeros").string("stderr")).contains("No space left on device");

        lab.client().delete(lab.path("")).expect(204);
        for (BulkDeletion.Table table : BulkDeletion.Table.OF_A_SIMULATION) {
            assertThat(TestService.bean(JdbcClient.class)
                            .sql("SELECT COUNT(*) FROM " + table + " WHERE simulation_id = ?")
                            .param(key.id())
                            .query(Long.class)
                            .single())
                    .as("%s", table)
                    .isZero();
        }
    }

    @Test
    void anImportCannotBringMoreThanTheQuota() {
        TestLab large = TestLab.create();
        large.run("kubectl create deployment web --image=nginx:1.27 --replicas=50; sleep 30");
        Bytes export = large.client().get(large.path("/export")).body();

        assertThat(create(JsonObject.of("objects", 200))
                        .post("/imports?name=lab", export)
                        .refusal(403))
                .contains("quota.objects");
    }

    @Test
    void aDeletionThatWasCutShortHasFreedTheNameAndIsLeftToTheSweep() {
        Client instructor = create(JsonObject.of("simulations", 1));
        SimulationKey key = TestService.keyOf(TestLab.create(instructor, TestLab.request("lab")));
        Catalogue catalogue = TestService.bean(Catalogue.class);

        catalogue.retire(key);

        assertThat(instructor.get("/simulations").expect(200).objects("items")).isEmpty();
        assertThat(TestLab.create(instructor, TestLab.request("lab")).run("echo new"))
                .isEqualTo("new\n");
        catalogue.expired(1000).forEach(TestService.bean(Simulations.class)::remove);
        assertThat(TestService.bean(EventStore.class).find(key, 1)).isEmpty();
        assertThat(instructor.get("/simulations").expect(200).objects("items")).hasSize(1);
    }

    @Test
    void aTokenIsShownOnceStoredHashedAndEndsWhenItExpires() {
        Client instructor = create(JsonObject.EMPTY);
        JsonObject token = instructor
                .post("/tokens", JsonObject.of("role", "student", "subject", "sam", "ttlSeconds", 60))
                .expect(201);
        JdbcClient jdbc = TestService.bean(JdbcClient.class);

        assertThat(instructor.get("/tokens/" + token.string("id")).expect(200)).isEqualTo(token.without("token"));
        assertThat(jdbc.sql("SELECT * FROM token").query().listOfRows().toString())
                .contains(token.string("id"))
                .doesNotContain(token.string("token"));
        assertThat(Duration.between(Instant.parse(token.string("createdAt")), Instant.parse(token.string("expiresAt"))))
                .hasSeconds(60);

        jdbc.sql("UPDATE token SET expires_at = created_at WHERE id = ?")
                .param(token.string("id"))
                .update();
        instructor.as(token.string("token")).get("/simulations").expect(401);
    }
}
