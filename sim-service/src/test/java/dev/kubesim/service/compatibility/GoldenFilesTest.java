package dev.kubesim.service.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.Regrades;
import dev.kubesim.service.testing.ServiceProcess;
import dev.kubesim.service.testing.TestClass;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * What earlier versions stored must open whole. The engine's behaviour may improve, so these tests look at users' work
 * and never at digests. If one fails, write a migration: the files are not made again.
 */
final class GoldenFilesTest {
    static final Path ROOT = Path.of("src/test/resources/compatibility");

    private static final String LOOK_AROUND = """
            kubectl get deployment web -o jsonpath='{.status.readyReplicas}{"\\n"}'
            kubectl get configmap settings -o jsonpath='{.data.greeting}{"\\n"}'
            cat notes.txt
            echo $COLOUR
            history | grep -c 'my [n]otes'
            kubectl exec writer -- cat /tmp/mark
            curl -s -o /dev/null -w '%{http_code}\\n' web
            sleep 30; kubectl logs writer --since=15s --tail=1
            kubectl get pod writer -o jsonpath='{.status.containerStatuses[0].restartCount}{"\\n"}'
            """;
    private static final String ALL_IS_THERE = "3\ngrüß dich\nmy notes\nblue\n1\nkept\n200\ntick\n0\n";

    static List<Path> formats() throws IOException {
        try (Stream<Path> entries = Files.list(ROOT)) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aSnapshotGoesOnWithItsPodsAndItsBlockedCommand(Path format) throws IOException {
        Simulation simulation = Simulation.restore(Files.readAllBytes(format.resolve("snapshot.json.gz")));

        assertThat(simulation.execute(LOOK_AROUND).stdout()).isEqualTo(ALL_IS_THERE);
        long blocked = Iterables.getOnlyElement(simulation.runningCommands());
        simulation.apply(new Input.StartCommand(
                Actor.ADMIN, "default", "kubectl create configmap go", Bytes.EMPTY, false, 1000));
        assertThat(simulation.await(blocked)).isEqualTo(new CommandResult("released\n", "", 0));
        simulation.checkInvariants();
    }

    @ParameterizedTest
    @MethodSource("formats")
    void anExportIsImported(Path format) throws IOException {
        Client instructor = TestService.newTenant();

        instructor.post("/imports?name=lab", read(format, "export.json")).expect(201);

        assertThat(new TestLab(instructor, "lab").run(LOOK_AROUND)).isEqualTo(ALL_IS_THERE);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aScenarioIsAcceptedAndCanBeWon(Path format) throws IOException {
        Client instructor = TestService.newTenant();

        instructor
                .send("PUT", "/scenarios/scale-up", read(format, "scenario.yaml"))
                .expect(200);

        TestLab lab = TestLab.create(instructor, TestLab.request("lab").with("scenario", "scale-up"));
        lab.run("kubectl scale deployment web --replicas=3; sleep 120");
        assertThat(lab.get("/progress").integer("score")).isEqualTo(20);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aDatabaseKeepsItsLabsHistorySnapshotsAndGrades(Path format, @TempDir Path data) throws Exception {
        load(format.resolve("database.sql"), data);
        String samsToken = giveKnownSecret("sam", data);

        try (ServiceProcess service = new ServiceProcess(data)) {
            TestLab lab = new TestLab(service.admin(), "lab");
            assertThat(lab.get("").string("owner")).isEqualTo("kim");
            assertThat(lab.events("type=command"))
                    .extracting(event -> event.string("message"))
                    .anyMatch(message -> message.contains("echo later"));
            assertThat(lab.run(LOOK_AROUND + "cat later.txt")).isEqualTo(ALL_IS_THERE + "later\n");

            lab.post("/restore", "snapshot", "saved").expect(200);
            assertThat(lab.run("ls *.txt")).isEqualTo("notes.txt\n");

            JsonObject progress =
                    service.admin().get("/classes/monday/progress").expect(200);
            assertThat(progress.objects("students").get(0).integer("score"))
                    .as("the first objective, less a hint")
                    .isEqualTo(8);
            assertThat(service.admin().get("/tokens?class=monday").expect(200).objects("items"))
                    .extracting(token -> token.string("subject"))
                    .contains("sam");
            assertThat(service.admin()
                            .get("/simulations?class=monday")
                            .expect(200)
                            .objects("items"))
                    .extracting(found -> found.string("name"))
                    .contains("monday-sam");
            TestLab student = new TestLab(service.admin().as(samsToken), "monday-sam");
            try (EventSource stream =
                    service.admin().stream("GET", "/classes/monday/events/stream", "", "Last-Event-ID", "0")) {
                assertThat(stream.next().data().integer("id"))
                        .isEqualTo(student.events("").get(0).integer("id"));
            }
            student.run("sleep 120");
            assertThat(student.get("/progress").integer("score")).isEqualTo(18);
            assertThat(new TestClass(service.admin(), "monday", Map.of("sam", samsToken))
                            .own("sam", "scale-up")
                            .object("grade")
                            .integer("score"))
                    .isEqualTo(18);

            String assignment = "/classes/monday/assignments/scale-up";
            String mended = read(format, "scenario.yaml").text().replace("readyReplicas == 3", "readyReplicas == 4");
            service.admin()
                    .send("PUT", "/scenarios/scale-up", Bytes.utf8(mended))
                    .expect(200);
            Regrades.apply(service.admin(), assignment, Regrades.preview(service.admin(), assignment));
            assertThat(student.get("/progress").integer("score"))
                    .as("by its state: the unchanged objective, less the hint")
                    .isEqualTo(8);
            assertThat(service.admin()
                            .get(assignment + "/attempts/sam/1/replay")
                            .expect(200)
                            .objects("items"))
                    .anyMatch(step -> step.string("command").contains("kubectl scale"));
        }
    }

    private static void load(Path script, Path data) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:h2:file:" + data.resolve("kubesim"), "sa", "");
                PreparedStatement statement = database.prepareStatement("RUNSCRIPT FROM ? CHARSET 'UTF-8'")) {
            statement.setString(1, script.toAbsolutePath().toString());
            statement.execute();
        }
    }

    /** The files hold only the hashes of tokens. */
    private static String giveKnownSecret(String subject, Path data) {
        JdbcClient database =
                JdbcClient.create(new DriverManagerDataSource("jdbc:h2:file:" + data.resolve("kubesim"), "sa", ""));
        String id = database.sql("SELECT id FROM token WHERE subject = ?")
                .param(subject)
                .query(String.class)
                .single();
        String token = "ksim_" + id + "_" + "0".repeat(48);
        database.sql("UPDATE token SET secret_hash = ? WHERE id = ?")
                .params(Hashing.sha256().hashString(token, UTF_8).toString(), id)
                .update();
        return token;
    }

    private static Bytes read(Path format, String name) throws IOException {
        return Bytes.copyOf(Files.readAllBytes(format.resolve(name)));
    }
}
