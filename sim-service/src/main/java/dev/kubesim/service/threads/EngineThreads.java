package dev.kubesim.service.threads;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.ThreadFactory;

/** Threads that are fit to run the engine, whose parsers and trees recurse to depths that it limits. */
public final class EngineThreads {
    private static final long STACK_BYTES = 8L << 20;

    private EngineThreads() {}

    public static ThreadFactory named(String format) {
        return new ThreadFactoryBuilder()
                .setThreadFactory(task -> new Thread(null, task, format, STACK_BYTES))
                .setNameFormat(format)
                .setDaemon(true)
                .build();
    }
}
