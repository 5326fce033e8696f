package dev.kubesim.service.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

final class FairPoolTest {
    private final Queue<Runnable> threads = new ArrayDeque<>();
    private final List<String> done = new ArrayList<>();

    @Test
    void aTenantGainsNothingByKeepingManySimulationsBusy() {
        FairPool pool = new FairPool(threads::add, 1, 1);
        List.of("a", "b", "c").forEach(simulation -> keepBusy(pool, "greedy", simulation));
        keepBusy(pool, "modest", "x");

        threads.remove().run();

        assertThat(done).startsWith("a", "x", "b", "x", "c", "x", "a", "x");
    }

    @Test
    void aTenantsLongTasksLeaveThreadsForAnother() {
        FairPool pool = new FairPool(threads::add, 2, 4);
        for (int task = 0; task < 10; task++) {
            pool.execute("greedy", 0, () -> done.add("long"));
        }
        assertThat(threads).hasSize(2);
        threads.clear();

        pool.execute("modest", 0, () -> done.add("short"));
        threads.remove().run();

        assertThat(done).containsExactly("short");
    }

    @Test
    void theLowestRankGoesFirstWithinATenant() {
        FairPool pool = new FairPool(threads::add, 1, 1);
        List.of(5, 9, 7, 1).forEach(rank -> pool.execute("tenant", rank, () -> done.add("rank " + rank)));

        threads.remove().run();

        assertThat(done).containsExactly("rank 5", "rank 1", "rank 7", "rank 9");
    }

    private void keepBusy(FairPool pool, String tenant, String simulation) {
        pool.execute(tenant, 0, () -> {
            done.add(simulation);
            if (done.size() < 8) {
                keepBusy(pool, tenant, simulation);
            }
        });
    }
}
