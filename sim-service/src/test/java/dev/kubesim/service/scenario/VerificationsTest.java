package dev.kubesim.service.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Checking and verifying scenarios through the API, and what the service remembers of it. */
final class VerificationsTest {
    private static final String SOUND = """
            title: Tune ${{ name }}
            variables: {name: {oneOf: [first, second]}}
            briefing: Set the mode to fast.
            setup: kubectl create configmap settings --from-literal=mode=slow
            objectives:
              - id: tune
                title: Tune it
                checks: [{cel: "configmap.settings.data.mode == 'fast'"}]
                solution: kubectl patch configmap settings -p '{"data":{"mode":"fast"}}'
            """;
    private static final String WEAK = SOUND.replace("== 'fast'", "!= 'slow'");
    private static final String MISSPELT = SOUND.replace("cel: \"", "cel: \"configmap.settings.dta.mode == 'x' || ");

    private final Client instructor = TestService.newTenant();
    private final String tenant = instructor.get("/me").expect(200).string("tenant");

    private JsonObject put(String file) {
        return instructor.send("PUT", "/scenarios/tune", Bytes.utf8(file)).expect(200);
    }

    private String listed(String name) {
        return instructor.get("/scenarios?limit=100").expect(200).objects("items").stream()
                .filter(item -> item.string("name").equals(name))
                .findFirst()
                .orElseThrow()
                .string("verification");
    }

    private Optional<String> warning(String name) {
        Scenarios scenarios = TestService.bean(Scenarios.class);
        return scenarios.warningFor(tenant, scenarios.pin(tenant, name).assignment());
    }

    /** As an earlier release left it: unchecked, and without its hash. */
    private void storeAsBefore(String file) {
        TestService.bean(JdbcClient.class)
                .sql("INSERT INTO scenario (tenant, name, content) VALUES (?, 'tune', ?)")
                .params(tenant, file.getBytes(UTF_8))
                .update();
    }

    @Test
    void aVersionRemembersItsLastVerification() {
        assertThat(put(WEAK).string("verification")).isEqualTo("none");
        assertThat(warning("tune")).get().asString().contains("\"tune\" has not been verified");
        assertThat(listed("rbac")).isEqualTo("strict");
        assertThat(warning("rbac")).isEmpty();

        JsonObject report = instructor.post("/scenarios/tune/verify?seed=1", "").expect(200);
        assertThat(List.of(report.bool("passed"), report.bool("passedStrictly")))
                .containsExactly(true, false);
        assertThat(report.objects("cheats")).singleElement().satisfies(cheat -> {
            assertThat(cheat.string("name")).isEqualTo("change data.mode=fast");
            assertThat(cheat.integer("line")).isEqualTo(6);
        });
        assertThat(listed("tune")).isEqualTo("passed");
        assertThat(warning("tune")).isEmpty();

        assertThat(instructor
                        .post("/scenarios/tune/verify/strict?seed=1", "")
                        .expect(200)
                        .bool("passed"))
                .isFalse();
        assertThat(warning("tune")).get().asString().contains("failed");

        assertThat(put(SOUND).string("verification")).isEqualTo("none");
        assertThat(put(WEAK).string("verification")).isEqualTo("failed");
    }

    @Test
    void aDraftsVerificationCountsOnceItIsStoredAndOnlyInItsTenant() {
        JsonObject request = JsonObject.of("file", SOUND, "strict", true, "seeds", List.of(4));

        assertThat(instructor
                        .post("/scenario-drafts/verify", request)
                        .expect(200)
                        .bool("passed"))
                .isTrue();

        instructor.get("/scenarios/tune").expect(404);
        assertThat(put(SOUND).string("verification")).isEqualTo("strict");
        assertThat(TestService.newTenant()
                        .send("PUT", "/scenarios/tune", Bytes.utf8(SOUND))
                        .expect(200)
                        .string("verification"))
                .isEqualTo("none");
    }

    @Test
    void onlyTheOutcomesOfDraftsThatWereNeverStoredAreForgotten() {
        storeAsBefore(SOUND);
        instructor.post("/scenarios/tune/verify?seed=1", "").expect(200);
        instructor
                .post("/scenario-drafts/verify", JsonObject.of("file", WEAK, "seeds", List.of(1)))
                .expect(200);
        TestService.bean(JdbcClient.class)
                .sql("UPDATE verification SET verified_millis = 0 WHERE tenant = ?")
                .param(tenant)
                .update();

        TestService.bean(Verifications.class).removeUnused();

        assertThat(listed("tune")).isEqualTo("strict");
        assertThat(put(WEAK).string("verification")).isEqualTo("none");
    }

    @Test
    void aCheckGivesTheMistakeWithItsLineOrOneDraw() {
        JsonObject drawn = instructor
                .post("/scenario-drafts/check", JsonObject.of("file", SOUND))
                .expect(200);
        assertThat(drawn.object("briefing").string("title"))
                .isEqualTo("Tune " + drawn.object("variables").string("name"));

        JsonObject mistake = instructor
                .post("/scenario-drafts/check", JsonObject.of("file", MISSPELT))
                .expect(200)
                .object("mistake");
        assertThat(mistake.integer("line")).isEqualTo(8);
        assertThat(mistake.string("message")).endsWith("has no field \"dta\"; did you mean \"data\"?");
        assertThat(instructor
                        .post("/scenario-drafts/check", JsonObject.of("file", ""))
                        .expect(200)
                        .object("mistake"))
                .isEqualTo(JsonObject.of("message", "a scenario is one YAML document, and this file has 0"));
    }

    @Test
    void aStoredFileWithAMisspeltFieldStillRunsButIsNeitherStoredAgainNorVerified() {
        storeAsBefore(MISSPELT);
        TestLab lab = TestLab.create(instructor, TestLab.request("lab").with("scenario", "tune"));
        TestService.bean(Hosting.class).forget(TestService.keyOf(lab)).block();

        lab.run("kubectl patch configmap settings -p '{\"data\":{\"mode\":\"fast\"}}'");

        assertThat(lab.get("/progress").integer("score")).isEqualTo(10);
        assertThat(listed("tune")).isEqualTo("none");
        assertThat(instructor
                        .send("PUT", "/scenarios/tune", Bytes.utf8(MISSPELT))
                        .refusal(400))
                .startsWith("line 8: ");
        assertThat(instructor.post("/scenarios/tune/verify", "").refusal(400)).startsWith("line 8: ");
    }

    @Test
    void theCommandFailsOnACheatOnlyWhenItIsStrict(@TempDir Path folder) throws IOException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        String weak = Files.writeString(folder.resolve("weak.yaml"), WEAK).toString();

        assertThat(VerifyCommand.run(List.of(weak), out)).isZero();
        assertThat(printed.toString(UTF_8)).contains("weak.yaml: passed", "cheat tune \"change data.mode=fast\": wins");
        assertThat(VerifyCommand.run(List.of("--strict", weak), out)).isOne();
        assertThat(VerifyCommand.run(List.of(weak, "--strct"), out)).isEqualTo(2);
        assertThat(VerifyCommand.run(List.of("--strict"), out)).isEqualTo(2);
    }
}
