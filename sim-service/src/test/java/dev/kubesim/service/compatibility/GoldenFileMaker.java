package dev.kubesim.service.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Gzip;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.stored.Release;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.storage.StoredJson;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.ServiceProcess;
import dev.kubesim.service.testing.TestLab;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Writes what this version stores, for {@link GoldenFilesTest} to open in later ones. {@code -Dgolden=NAME} names
 * the folder, which must hold a {@code scenario.yaml}. It never replaces a file.
 */
@EnabledIfSystemProperty(named = "golden", matches = ".+")
final class GoldenFileMaker {
    private static final String WORK = """
            set -e
            kubectl create deployment web --image=nginx:1.27 --replicas=3
            kubectl expose deployment web --port=80
            kubectl create configmap settings --from-literal=greeting='grüß dich'
            kubectl run writer --image=busybox:1.36 -- sh -c 'echo kept > /tmp/mark; while true; do echo tick; sleep 10; done'
            kubectl rollout status deployment/web
            kubectl wait pod/writer --for=condition=Ready
            echo 'my notes' > notes.txt
            export COLOUR=blue
            set +e
            """;
    private static final String BLOCKED =
            "kubectl wait --for=create configmap/go --timeout=1h > /dev/null && echo released";

    private static final String RECORDS = """
            SELECT 'settings', settings FROM simulation
            UNION SELECT 'assignment', assignment FROM simulation WHERE assignment IS NOT NULL
            UNION SELECT 'standing', body FROM standing
            UNION SELECT 'class-plan', plan FROM assignment
            UNION SELECT 'mark', body FROM mark
            UNION SELECT 'audited-changes', changes FROM audit_entry WHERE changes IS NOT NULL
            UNION SELECT 'audited-call', body FROM audit_entry
            """;

    private final Path folder = GoldenFilesTest.ROOT.resolve(System.getProperty("golden"));

    @Test
    void makeTheSnapshot() throws IOException {
        Simulation simulation = Simulation.start(Settings.withSeed(7));
        assertThat(simulation.execute(WORK).exitCode()).isZero();
        simulation.apply(new Input.StartCommand(Actor.ADMIN, "second", BLOCKED, Bytes.EMPTY, false, 3_600_000));
        simulation.advance(Duration.ofSeconds(5));
        write("snapshot.json.gz", simulation.snapshotBytes());
    }

    /** The service is killed, so that the database also has inputs that no checkpoint holds. */
    @Test
    void makeTheExportAndTheDatabase(@TempDir Path data) throws IOException, SQLException {
        try (ServiceProcess service = new ServiceProcess(data)) {
            teachAClass(service.admin());
            TestLab lab = TestLab.create(service.admin(), TestLab.request("lab").with("owner", "kim"));
            lab.run(WORK);
            lab.post("/snapshots", "name", "saved").expect(201);
            Client.Reply export = service.admin().get(lab.path("/export"));
            export.expect(200);
            write("export.json", export.body().toArray());
            lab.run("echo later > later.txt");
        }
        write("database.sql", dump(data).getBytes(UTF_8));
        describe(data, folder);
    }

    /** Leaves the listing of this version's records, and those that the database holds. */
    static void describe(Path data, Path folder) throws IOException, SQLException {
        List<String> records = new ArrayList<>();
        try (Connection database = open(data);
                Statement statement = database.createStatement()) {
            try (ResultSet rows = statement.executeQuery(RECORDS)) {
                while (rows.next()) {
                    records.add(rows.getString(1) + " " + rows.getString(2));
                }
            }
            try (ResultSet rows =
                    statement.executeQuery("SELECT body FROM event_batch ORDER BY last_id DESC LIMIT 4")) {
                while (rows.next()) {
                    try (InputStream body = Gzip.expanding(Bytes.copyOf(rows.getBytes(1)))) {
                        List<String> lines =
                                new String(body.readAllBytes(), UTF_8).lines().toList();
                        records.addAll(List.of("event-heading " + lines.get(0), "event-content " + lines.get(1)));
                    }
                }
            }
        }
        new Release(folder).freeze(StoredJson.VERSIONS, StoredShapesTest.CURRENT);
        Files.write(folder.resolve(StoredShapesTest.RECORDS), records, StandardOpenOption.CREATE_NEW);
    }

    private static Connection open(Path data) throws SQLException {
        return DriverManager.getConnection("jdbc:h2:file:" + data.resolve("kubesim"), "sa", "");
    }

    private void teachAClass(Client instructor) throws IOException {
        Bytes scenario = Bytes.copyOf(Files.readAllBytes(folder.resolve("scenario.yaml")));
        instructor.send("PUT", "/scenarios/scale-up", scenario).expect(200);
        JsonObject request = JsonObject.of("name", "monday", "scenario", "scale-up", "students", List.of("sam"))
                .with("clock", JsonObject.of("mode", "onDemand"));
        instructor.post("/classes", request).expect(201);
        TestLab lab = new TestLab(instructor, "monday-sam");
        lab.run("hint; kubectl scale deployment web --replicas=3; kubectl rollout status deployment/web");
        instructor
                .send("PUT", "/classes/monday/assignments/scale-up/marks/sam", JsonObject.of("comment", "Good."))
                .expect(200);
    }

    /** Without the service's private keys, which do not belong in a repository. */
    private static String dump(Path data) throws SQLException {
        StringBuilder script = new StringBuilder();
        try (Connection database = open(data);
                Statement statement = database.createStatement()) {
            statement.execute("DELETE FROM service_key");
            try (ResultSet lines = statement.executeQuery("SCRIPT NOPASSWORDS NOSETTINGS NOVERSION")) {
                while (lines.next()) {
                    script.append(lines.getString(1)).append('\n');
                }
            }
        }
        return script.toString();
    }

    private void write(String name, byte[] content) throws IOException {
        Files.write(folder.resolve(name), content, StandardOpenOption.CREATE_NEW);
    }
}
