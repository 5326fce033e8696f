package dev.kubesim.service.hosting;

import dev.kubesim.service.problem.Problem;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Supplier;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The threads that all simulations share. */
@Component
final class Workers implements DisposableBean {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** For simulations that have just been called, or whose timer is due. Most such turns are short. */
    final ExecutorService turns = Executors.newFixedThreadPool(2 * CORES, EngineThreads.named("turn-%d"));

    private final ExecutorService busyThreads = Executors.newFixedThreadPool(CORES, EngineThreads.named("busy-%d"));
    /** For simulations that one slice was not enough for. Short turns never queue behind these. */
    final FairQueue busy = new FairQueue(busyThreads);

    /** Starting, loading and replaying cannot be sliced, and wait for the database. */
    final ExecutorService loading = Executors.newFixedThreadPool(2 * CORES, EngineThreads.named("loading-%d"));

    final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1, EngineThreads.named("alarms"));

    Workers() {
        alarms.setRemoveOnCancelPolicy(true);
        alarms.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    @Override
    public void destroy() {
        alarms.shutdown();
        loading.shutdown();
        turns.shutdown();
        busyThreads.shutdown();
    }

    /** It goes on even if its caller has gone, since it may be in the database. */
    <T> Mono<T> load(Supplier<T> work) {
        return Mono.fromFuture(() -> CompletableFuture.supplyAsync(() -> withinMemory(work), loading), true);
    }

    private static <T> T withinMemory(Supplier<T> work) {
        try {
            return work.get();
        } catch (OutOfMemoryError shortage) {
            throw Problem.outOfMemory();
        }
    }
}
