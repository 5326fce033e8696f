package dev.kubesim.service.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.service.storage.Head;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.Replica;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.threads.RealTime;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class HibernationTest {
    @Test
    void anIdleLabHibernatesAndWakesUnchangedWhileAWatchedOneStays(@TempDir Path data) {
        try (Replica service = new Replica(data, "--kubesim.hosting.idle-timeout=300ms")) {
            TestLab watched = TestLab.create(service.admin(), TestLab.request("watched"));
            try (EventSource stream = watched.follow("")) {
                TestLab idle = TestLab.create(service.admin(), TestLab.request("idle"));
                idle.run("kubectl create deployment web --image=nginx:1.27");
                String digest = idle.digest();

                awaitHibernation(idle);

                assertThat(watched.get("").string("state")).isEqualTo("live");
                assertThat(idle.digest()).isEqualTo(digest);
                watched.run("echo seen");
                assertThat(stream.next().id()).isNotEmpty();
            }
        }
    }

    @Test
    void whenTooManyAreLiveTheOneIdleForLongestMakesRoom(@TempDir Path data) {
        try (Replica service = new Replica(data, "--kubesim.hosting.max-live=1")) {
            TestLab older = TestLab.create(service.admin(), TestLab.request("older"));
            String digest = older.digest();
            TestLab newer = TestLab.create(service.admin(), TestLab.request("newer"));

            awaitHibernation(older);

            assertThat(newer.get("").string("state")).isEqualTo("live");
            assertThat(older.digest()).isEqualTo(digest);
        }
    }

    @Test
    void aShortHeapTakesIdleLabsFirstAndThenEndsTheStreamsOfWatchedOnes(@TempDir Path data) {
        try (Replica service = new Replica(data)) {
            SimulationActors actors = service.bean(SimulationActors.class);
            TestLab watched = TestLab.create(service.admin(), TestLab.request("watched"));
            String digest = watched.digest();
            try (EventSource stream = watched.follow("")) {
                TestLab idle = TestLab.create(service.admin(), TestLab.request("idle"));
                while (actors.all().stream().noneMatch(HibernationTest::isAwaited)) {
                    idle.digest();
                }
                idle.digest();

                actors.evict(1).forEach(CompletableFuture::join);
                awaitHibernation(idle);
                assertThat(watched.get("").string("state")).isEqualTo("live");

                actors.evict(1).forEach(CompletableFuture::join);
                assertThat(stream.rest()).isEmpty();
            }
            assertThat(watched.get("").string("state")).isEqualTo("hibernated");
            assertThat(watched.digest()).isEqualTo(digest);
        }
    }

    @Test
    void aLargeLabGoesBeforeSmallOnesAndWakesWhole(@TempDir Path data) {
        try (Replica service = new Replica(data)) {
            SimulationActors actors = service.bean(SimulationActors.class);
            TestLab small = TestLab.create(service.admin(), TestLab.request("small"));
            TestLab large = TestLab.create(service.admin(), TestLab.request("large"));
            large.run("head -c 10000000 /dev/urandom > noise");
            large.post("/snapshots", "name", "full");
            String digest = large.digest();

            actors.evict(1).forEach(CompletableFuture::join);

            awaitHibernation(large);
            assertThat(small.get("").string("state")).isEqualTo("live");
            assertThat(large.digest()).isEqualTo(digest);
        }
    }

    @Test
    void aLabThatIsCalledAfterItWasFoundIdleStays(@TempDir Path data) {
        try (Replica service = new Replica(data)) {
            TestLab lab = TestLab.create(service.admin(), TestLab.request("lab"));
            SimulationActor actor = service.bean(SimulationActors.class).all().get(0);
            long foundIdle = actor.usedNanos();
            lab.run("true");
            CompletableFuture<Head> done = new CompletableFuture<>();

            actor.restUnlessUsedAfter(foundIdle, done);
            done.join();

            assertThat(actor.lab()).isPresent();
        }
    }

    private static boolean isAwaited(SimulationActor actor) {
        return actor.key().name().equals("watched") && actor.lab().orElseThrow().idleSinceNanos() == RealTime.NEVER;
    }

    private static void awaitHibernation(TestLab lab) {
        Instant deadline = Instant.now().plusSeconds(45);
        while (!lab.get("").string("state").equals("hibernated")) {
            assertThat(Instant.now()).as("waiting for hibernation").isBefore(deadline);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }
}
