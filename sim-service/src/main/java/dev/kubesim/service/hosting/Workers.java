package dev.kubesim.service.hosting;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.stereotype.Component;

/** The threads that all simulations share. */
@Component
final class Workers implements DisposableBean {
    /** The engine's parsers and trees recurse, to depths that it limits. */
    private static final long STACK_BYTES = 8L << 20;

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** More threads than cores, so that a short turn need not queue behind busy neighbours' slices. */
    final ExecutorService turns = Executors.newFixedThreadPool(2 * CORES, named("turn-%d"));

    /** Starting, loading and replaying cannot be sliced, and wait for the database. */
    final ExecutorService loading = Executors.newFixedThreadPool(2 * CORES, named("loading-%d"));

    final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1, named("alarms"));

    Workers() {
        alarms.setRemoveOnCancelPolicy(true);
        alarms.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    @Override
    public void destroy() {
        alarms.shutdown();
        loading.shutdown();
        turns.shutdown();
    }

    private static ThreadFactory named(String format) {
        return new ThreadFactoryBuilder()
                .setThreadFactory(task -> new Thread(null, task, format, STACK_BYTES))
                .setNameFormat(format)
                .setDaemon(true)
                .build();
    }
}
