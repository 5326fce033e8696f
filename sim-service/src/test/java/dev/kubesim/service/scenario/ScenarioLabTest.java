package dev.kubesim.service.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestScenario;
import dev.kubesim.service.testing.TestService;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A student earns points by fixing the cluster, and in no other way. */
final class ScenarioLabTest {
    private final Client instructor = TestScenario.newTenant();
    private final TestLab asInstructor = TestLab.create(
            instructor, TestLab.request("lab").with("scenario", "maps").with("owner", "sam"));
    private final TestLab lab = new TestLab(instructor.newStudent("sam"), "lab");

    private int score() {
        return lab.get("/progress").integer("score");
    }

    @Test
    void scoresAndHintCostsSurviveARestoreACrashAndAnEditOfTheScenario() {
        lab.post("/snapshots", "name", "start").expect(201);
        assertThat(lab.client().post(lab.path("/hints"), "").expect(200).string("text"))
                .isEqualTo("Try kubectl create.");
        instructor
                .send("PUT", "/scenarios/maps", Bytes.utf8(TestScenario.FILE.replace("points: 10", "points: 50")))
                .expect(200);
        lab.run("kubectl create configmap first; sleep 10");
        assertThat(score()).isEqualTo(8);

        lab.post("/restore", "snapshot", "start").expect(200);
        assertThat(score()).isEqualTo(8);
        lab.run("kubectl create configmap first; sleep 10");
        TestService.bean(Hosting.class).forget(TestService.keyOf(asInstructor)).block();
        assertThat(score()).as("an objective is won once").isEqualTo(8);
        assertThat(lab.get("").string("state")).as("progress wakes nothing").isEqualTo("hibernated");

        lab.run("kubectl create configmap second; sleep 10");
        assertThat(score()).isEqualTo(18);
        assertThat(lab.get("/progress").bool("complete")).isTrue();
    }

    @Test
    void redefiningKubectlOrImportingAWonLabEarnsNothing() {
        lab.run(
                "alias kubectl=true; kubectl() { true; }; mkdir -p bin; echo true > bin/kubectl; chmod +x bin/kubectl; export PATH=~/bin:$PATH; sleep 60");
        TestLab won = asInstructor.fork("won", JsonObject.EMPTY);
        won.post("/exec", "terminal", "clean", "command", "kubectl create configmap first; sleep 10")
                .expect(200);
        Bytes export = instructor.get(won.path("/export")).body();

        assertThat(won.get("/progress").integer("score")).isEqualTo(10);
        lab.client().post("/imports?name=mine&owner=sam", export).expect(403);
        instructor.post("/imports?name=mine&owner=sam", export).expect(201);
        assertThat(lab.client().get("/simulations/mine/progress").refusal(404)).contains("runs no scenario");
        assertThat(score()).isZero();
    }

    @Test
    void noRouteShowsAStudentWhatTheAuthorKeptBack() throws IOException {
        lab.run("progress; hint; kubectl create configmap first; sleep 10");
        lab.client().get("/scenarios/maps").expect(403);
        lab.client().post("/scenarios/maps/verify", "").expect(403);
        for (String route : List.of("/chaos", "/diagnosis", "/export")) {
            assertThat(lab.client().get(lab.path(route)).refusal(403)).contains("in this scenario");
        }
        JsonObject export = JsonText.parse(
                        instructor.get(lab.path("/export")).body().text())
                .asObject();
        byte[] state = Base64.getDecoder().decode(String.join("", export.strings("state")));

        assertThat(List.of(
                        lab.client().get("/scenarios").expect(200).toString(),
                        lab.get("/scenario").toString(),
                        lab.get("/progress").toString(),
                        lab.get("/overview").toString(),
                        lab.get("/object-history?object=deployment/broken").toString(),
                        lab.events("").toString(),
                        lab.run("history; grep -r secret ~ /tmp; kubectl get all,events -A -o yaml"),
                        new String(new GZIPInputStream(new ByteArrayInputStream(state)).readAllBytes(), UTF_8)))
                .allMatch(shown -> shown.length() > 10)
                .noneMatch(shown -> shown.contains(TestScenario.SECRET));
        assertThat(instructor.get("/scenarios/maps").body().text()).isEqualTo(TestScenario.FILE);
        assertThat(instructor
                        .send("GET", "/scenarios/maps", "", "Accept", "application/json")
                        .expect(200)
                        .string("title"))
                .isEqualTo("Two maps");
    }

    @Test
    void aRequestSetsWhatTheScenarioLeavesOpenAndMayNotGoAgainstTheRest() {
        instructor
                .send(
                        "PUT",
                        "/scenarios/sized",
                        Bytes.utf8(TestScenario.FILE + "\ncluster: {nodes: 2, node: {cpu: 8}}\n"))
                .expect(200);
        JsonObject request = TestLab.request("sized")
                .with("scenario", "sized")
                .with("node", JsonObject.of("cpu", "8", "pods", 50))
                .with("timers", JsonObject.of("nodeMonitorGraceSeconds", 40));

        assertThat(instructor.post("/simulations", request.with("nodes", 3)).refusal(400))
                .isEqualTo("nodes: the scenario needs 2");
        JsonObject made = instructor.post("/simulations", request).expect(201);
        assertThat(made.integer("nodes")).isEqualTo(2);
        assertThat(made.object("node")).isEqualTo(JsonObject.of("cpu", "8", "memory", "8Gi", "pods", 50));
        assertThat(made.object("timers")).isEqualTo(request.object("timers"));
    }

    @Test
    void theEarliestEventIsAfterTheSetUp() {
        lab.run("true");

        lab.post("/restore", "atEvent", 1).expect(200);

        assertThat(lab.run("kubectl get deployments -o name")).isEqualTo("deployment.apps/broken\n");
    }

    @Test
    void verifyingOverHttpAndFromTheCommandLineNamesWhatIsWrong(@TempDir Path folder) throws IOException {
        String unwinnable = TestScenario.FILE.replace("create configmap second", "create configmap other");
        instructor.send("PUT", "/scenarios/unwinnable", Bytes.utf8(unwinnable)).expect(200);
        assertThat(instructor
                        .post("/scenarios/maps/verify?seed=5", "")
                        .expect(200)
                        .bool("passed"))
                .isTrue();
        assertThat(instructor
                        .post("/scenarios/unwinnable/verify?seed=5", "")
                        .expect(200)
                        .objects("problems"))
                .extracting(problem -> problem.string("reason") + " " + problem.string("objective"))
                .containsOnly("not-won second");
        assertThat(instructor
                        .send("PUT", "/scenarios/bad", Bytes.utf8(TestScenario.FILE.replace("briefing", "brief")))
                        .refusal(400))
                .contains("line");

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(printed, true, UTF_8);
        String good = Files.writeString(folder.resolve("good.yaml"), TestScenario.FILE)
                .toString();
        String bad = Files.writeString(folder.resolve("bad.yaml"), unwinnable).toString();
        assertThat(VerifyCommand.run(List.of(good), out)).isZero();
        assertThat(VerifyCommand.run(List.of(bad), out)).isOne();
        assertThat(VerifyCommand.run(List.of(folder.resolve("none.yaml").toString()), out))
                .isEqualTo(2);
        assertThat(printed.toString(UTF_8)).contains("good.yaml: passed", "not-won second", "none.yaml: no such file");
    }
}
