package dev.kubesim.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.ServiceProcess;
import dev.kubesim.service.testing.TabClient;
import dev.kubesim.service.testing.TestLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The service is killed, and then stopped, under load. Nothing that it answered may be lost. */
final class RestartTest {
    @Test
    void everyAnsweredCallSurvivesAKillAndAStreamResumesWithNoGapOrRepeat(@TempDir Path data) throws IOException {
        List<JsonObject> streamed = new ArrayList<>();
        int answered = 0;
        String digest;
        try (ServiceProcess first = new ServiceProcess(data)) {
            TestLab quiet = TestLab.create(first.admin(), TestLab.request("quiet"));
            quiet.run("cd /tmp; export COLOUR=blue; kubectl create deployment web --image=nginx:1.27 --replicas=3");
            quiet.post("/chaos", "type", "node-kill", "target", JsonObject.of("node", "node-3"))
                    .expect(201);
            quiet.advance(123.456);
            try (TabClient tab = TabClient.open(quiet, "1")) {
                tab.type("echo printed; read word; echo got $word\r").untilEnding("printed");
            }
            digest = quiet.digest();

            TestLab busy = TestLab.create(first.admin(), TestLab.request("busy"));
            try (EventSource stream = busy.follow("after=0")) {
                while (answered < 20) {
                    busy.run("echo " + ++answered + " >> log; sleep 1");
                }
                stream.until(frame -> frame.data().string("message").contains("echo 10 "))
                        .forEach(frame -> streamed.add(frame.data()));
            }
            // This one is under way as the kill comes. It may be kept or not, but not in part.
            var unused =
                    first.admin().sendAsync("POST", busy.path("/exec"), JsonObject.of("command", "echo 21 >> log"));
        }
        if (data.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            assertThat(Files.getPosixFilePermissions(data.resolve("admin-token")))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }

        try (ServiceProcess second = new ServiceProcess(data)) {
            TestLab quiet = new TestLab(second.admin(), "quiet");
            assertThat(quiet.get("").string("state")).isEqualTo("hibernated");
            assertThat(quiet.digest()).isEqualTo(digest);
            assertThat(quiet.run("echo $COLOUR $PWD")).isEqualTo("blue /tmp\n");
            try (TabClient tab = TabClient.connect(quiet, "1")) {
                tab.untilEnding("printed").type("on\r").untilEnding("printed", "on", "got on", TabClient.PROMPT);
            }

            TestLab busy = new TestLab(second.admin(), "busy");
            List<Integer> logged =
                    busy.run("cat log").lines().map(Integer::valueOf).toList();
            assertThat(logged)
                    .hasSizeBetween(answered, answered + 1)
                    .isEqualTo(IntStream.rangeClosed(1, logged.size()).boxed().toList());
            List<JsonObject> history = busy.events("");
            try (EventSource resumed = busy.follow(
                    "", "Last-Event-ID", Iterables.getLast(streamed).get("id").asText())) {
                resumed.until(frame -> frame.data().equals(Iterables.getLast(history)))
                        .forEach(frame -> streamed.add(frame.data()));
                assertThat(streamed).isEqualTo(history);

                second.terminate();
                assertThat(resumed.rest())
                        .as("a clean stop ends streams cleanly")
                        .isEmpty();
            }
        }
        assertThat(inputsAfterTheLastCheckpoint(data))
                .as("a clean stop leaves nothing to replay")
                .isZero();
    }

    private static long inputsAfterTheLastCheckpoint(Path data) {
        var database = new org.springframework.jdbc.datasource.DriverManagerDataSource(
                "jdbc:h2:file:" + data.resolve("kubesim"), "sa", "");
        return JdbcClient.create(database).sql("""
                        SELECT COUNT(*) FROM journal
                        WHERE steps >= (SELECT MAX(steps) FROM checkpoint WHERE simulation_id = journal.simulation_id)""").query(Long.class).single();
    }
}
