package dev.kubesim.service.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

@OnBothDatabases
final class PinnedScenariosTest {
    private final JdbcClient jdbc = TestService.bean(JdbcClient.class);

    @Test
    void theSweepTakesOnlyOldFilesThatNoLabOrClassUses() {
        String tenant = TestService.uniqueName();
        Client instructor = TestService.newTenant(tenant, JsonObject.EMPTY);
        PinnedScenarios pinned = TestService.bean(PinnedScenarios.class);
        Function<String, Bytes> file =
                title -> Bytes.utf8(TestScenario.FILE.replace("Two maps", title) + "# " + tenant);
        instructor.send("PUT", "/scenarios/maps", file.apply("Of a lab")).expect(200);
        TestLab.create(instructor, JsonObject.of("name", "lab", "scenario", "maps"));
        instructor.send("PUT", "/scenarios/maps", file.apply("Of a class")).expect(200);
        instructor.post("/classes", TestScenario.classRequest("monday", "sam")).expect(201);
        instructor.delete("/simulations/monday-sam").expect(204);
        pinned.pin(tenant, "maps", file.apply("Unused"));
        jdbc.sql("UPDATE pinned_scenario SET pinned_millis = 0 WHERE tenant = ?")
                .param(tenant)
                .update();
        pinned.pin(tenant, "maps", file.apply("Just pinned"));

        pinned.removeUnused();

        PinnedScenarios afterARestart = new PinnedScenarios(jdbc);
        assertThat(jdbc.sql("SELECT hash FROM pinned_scenario WHERE tenant = ?")
                        .param(tenant)
                        .query(String.class)
                        .list())
                .map(hash -> afterARestart.get(tenant, hash).title())
                .containsExactlyInAnyOrder("Of a lab", "Of a class", "Just pinned");
    }
}
