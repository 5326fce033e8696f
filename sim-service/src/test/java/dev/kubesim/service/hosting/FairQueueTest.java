package dev.kubesim.service.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;

final class FairQueueTest {
    private final Queue<Runnable> thread = new ArrayDeque<>();
    private final FairQueue queue = new FairQueue(thread::add);
    private final List<String> slices = new ArrayList<>();

    @Test
    void aTenantGainsNothingByKeepingManySimulationsBusy() {
        keepBusy("greedy", "a");
        keepBusy("greedy", "b");
        keepBusy("greedy", "c");
        keepBusy("modest", "x");

        while (slices.size() < 8) {
            thread.remove().run();
        }

        assertThat(slices).containsExactly("a", "x", "b", "x", "c", "x", "a", "x");
    }

    private void keepBusy(String tenant, String simulation) {
        queue.execute(tenant, () -> {
            slices.add(simulation);
            keepBusy(tenant, simulation);
        });
    }
}
