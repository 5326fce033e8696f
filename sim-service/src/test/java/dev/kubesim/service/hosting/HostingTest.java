package dev.kubesim.service.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Checkpoints;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.SnapshotStore;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Clocks, hibernation, and what happens when storage and memory disagree. */
@OnBothDatabases
final class HostingTest {
    private final TestLab lab = TestLab.create();
    private final JdbcClient jdbc = TestService.bean(JdbcClient.class);

    @Test
    void onDemandMovesTimeExactlyAsFarAsACommandBlocks() {
        assertThat(lab.exec("kubectl get nodes").string("now")).isEqualTo(TestLab.START);
        assertThat(lab.exec("sleep 90").string("now")).isEqualTo("2026-01-01T00:01:30Z");

        JsonObject timedOut =
                lab.post("/exec", "command", "sleep 1000", "timeoutSeconds", 30).expect(200);
        assertThat(timedOut.integer("exitCode")).isEqualTo(124);
        assertThat(timedOut.string("now")).isEqualTo("2026-01-01T00:02:00Z");
    }

    @Test
    void whilePausedACommandWaitsForAnAdvance() {
        lab.setClock("paused", 1);
        try (EventSource command = lab.execStream("sleep 10; echo woke")) {
            command.next();
            assertThat(lab.advance(9).string("now")).isEqualTo("2026-01-01T00:00:09Z");
            lab.advance(1);

            assertThat(command.rest())
                    .extracting(
                            frame -> frame.data().string("text") + frame.data().string("now"))
                    .containsExactly("woke\n", "2026-01-01T00:00:10Z");
        }
    }

    @Test
    void aRunningClockMovesByItselfUntilItIsPaused() {
        lab.setClock("running", 1000);
        assertThat(Instant.parse(lab.exec("sleep 100").string("now"))).isAfterOrEqualTo("2026-01-01T00:01:40Z");

        JsonObject paused = lab.setClock("paused", 1000);
        String digest = lab.digest();
        TestService.hibernate(lab);
        assertThat(lab.get("/clock")).isEqualTo(paused);
        assertThat(lab.digest()).isEqualTo(digest);
    }

    @Test
    void advancesThatOverlapAddUp() {
        List<CompletableFuture<Client.Reply>> advances = Stream.generate(() ->
                        lab.client().sendAsync("POST", lab.path("/clock/advance"), JsonObject.of("seconds", 3600)))
                .limit(4)
                .toList();
        advances.forEach(reply -> reply.join().expect(200));

        assertThat(lab.get("/clock").string("now")).isEqualTo("2026-01-01T04:00:00Z");
    }

    @Test
    void aHibernatedClockStandsStillAndOnlyUseWakesIt() {
        lab.setClock("running", 1000);
        TestService.hibernate(lab);
        JsonObject asleep = lab.get("");

        lab.events("");
        lab.get("/snapshots");
        lab.kubeconfig();
        lab.client().get("/simulations").expect(200);

        assertThat(asleep.string("state")).isEqualTo("hibernated");
        assertThat(lab.get("")).isEqualTo(asleep);
        lab.digest();
        assertThat(lab.get("").string("state")).isEqualTo("live");
    }

    @Test
    void aCallThatWasQueuedDoesNotWakeASimulationThatHasBeenHandedOver() {
        LocalHosting hosting = TestService.bean(LocalHosting.class);
        SimulationKey key = TestService.keyOf(lab);
        CompletableFuture<CompletableFuture<Checkpoint>> queued = new CompletableFuture<>();
        CompletableFuture<CompletableFuture<Void>> released = new CompletableFuture<>();
        Call.Query<Boolean> outlastsItsSlice = simulation -> {
            queued.complete(hosting.ask(key, new Call.Capture()).toFuture());
            released.complete(hosting.release(key::equals).toFuture());
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
            return true;
        };

        hosting.ask(key, outlastsItsSlice).block();
        released.join().join();

        assertThat(queued.join()).isCompletedExceptionally();
        assertThat(lab.get("").string("state")).isEqualTo("hibernated");
    }

    @Test
    void aWriterThatHasLostItsEpochStoresNothing() {
        lab.run("echo before > log");
        TestService.bean(Heads.class).claim(TestService.keyOf(lab));

        lab.post("/exec", "command", "echo fenced >> log").expect(503);

        assertThat(lab.run("cat log")).isEqualTo("before\n");
    }

    @Test
    void aDamagedCheckpointIsPassedOverForAnEarlierOne() {
        lab.run("kubectl create deployment web --image=nginx:1.27; sleep 30");
        String digest = lab.digest();
        TestService.hibernate(lab);

        assertThat(damageCheckpoints("NOT anchor")).isOne();

        assertThat(lab.digest()).isEqualTo(digest);
        TestService.hibernate(lab);
        assertThat(lab.digest()).isEqualTo(digest);
    }

    @Test
    void aLargeStateIsStoredInPartsThatGoWithIt() {
        lab.run("head -c 700000 /dev/urandom > noise");
        String digest = lab.digest();
        assertThat(lab.post("/snapshots", "name", "large").expect(201).integer("sizeBytes"))
                .isGreaterThan(700_000)
                .isEqualTo(lab.get("/snapshots/large").integer("sizeBytes"));
        TestService.hibernate(lab);
        SimulationKey key = TestService.keyOf(lab);

        assertThat(TestService.bean(Checkpoints.class)
                        .latestFor(key, TestService.bean(Heads.class).get(key).moment())
                        .orElseThrow()
                        .state()
                        .toArray())
                .hasSizeGreaterThan(700_000)
                .isEqualTo(TestService.bean(SnapshotStore.class)
                        .state(key, "large")
                        .toArray());
        assertThat(lab.digest()).isEqualTo(digest);
        assertThat(countParts(key)).isGreaterThanOrEqualTo(4);
        lab.client().delete(lab.path("")).expect(204);
        assertThat(countParts(key)).isZero();
    }

    private long countParts(SimulationKey key) {
        return Stream.of("checkpoint_part", "snapshot_part")
                .mapToLong(table -> jdbc.sql("SELECT COUNT(*) FROM " + table + " WHERE simulation_id = ?")
                        .param(key.id())
                        .query(Long.class)
                        .single())
                .sum();
    }

    @Test
    void withNoSoundCheckpointTheSimulationFailsUntilItIsRestored() {
        lab.run("echo kept > log");
        lab.post("/snapshots", "name", "good").expect(201);
        TestService.hibernate(lab);
        damageCheckpoints("TRUE");

        assertThat(lab.post("/exec", "command", "ls").refusal(409)).contains("has failed", "damaged");
        assertThat(lab.get("").string("state")).isEqualTo("failed");
        assertThat(lab.events("")).isNotEmpty();

        assertThat(lab.post("/restore", "snapshot", "good").expect(200).string("state"))
                .isEqualTo("live");
        assertThat(lab.run("cat log")).isEqualTo("kept\n");
    }

    @Test
    void aJournalLeftByAnotherVersionIsAppliedAndGoesOnInANewTimeline() {
        lab.run("echo kept > log");
        SimulationKey key = TestService.keyOf(lab);
        // Unloading with no checkpoint is what a crash does.
        TestService.bean(Hosting.class).forget(key).block();
        jdbc.sql("UPDATE checkpoint SET engine_version = 'older' WHERE simulation_id = ?")
                .param(key.id())
                .update();

        assertThat(lab.run("cat log")).isEqualTo("kept\n");
        assertThat(lab.get("").integer("timeline")).isEqualTo(2);
    }

    @Test
    void aTimelineKeepsItsFirstCheckpointAndItsLatestTwo() {
        for (int round = 0; round < 5; round++) {
            lab.advance(1);
            TestService.hibernate(lab);
        }

        assertThat(jdbc.sql("SELECT now_millis FROM checkpoint WHERE simulation_id = ? ORDER BY now_millis")
                        .param(TestService.keyOf(lab).id())
                        .query(Long.class)
                        .list())
                .extracting(millis -> millis - Instant.parse(TestLab.START).toEpochMilli())
                .containsExactly(0L, 4000L, 5000L);
    }

    private int damageCheckpoints(String condition) {
        return jdbc.sql("UPDATE checkpoint SET state = ? WHERE simulation_id = ? AND " + condition)
                .params(new byte[] {1, 2, 3}, TestService.keyOf(lab).id())
                .update();
    }
}
