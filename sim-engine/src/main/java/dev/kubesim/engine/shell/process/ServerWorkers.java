package dev.kubesim.engine.shell.process;

import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.text.Texts;
import java.util.List;

/** A server's {@link Workers}, during one step. */
public final class ServerWorkers {
    private final Context context;
    private final ProcessState process;
    private final Processes processes;

    ServerWorkers(Context context) {
        this.context = context;
        this.process = context.process();
        this.processes = context.processes();
    }

    /** Replaces its {@link Workers} by one for each title, up to 64, and returns their pids. */
    public List<Integer> start(User user, List<String> titles) {
        List<Workers.Worker> started = titles.stream()
                .limit(Workers.MAX)
                .map(title -> new Workers.Worker(
                        processes.reservePid(context.userland()), Texts.truncate(title, Context.MAX_TITLE_LENGTH, "")))
                .toList();
        context.forgetNamespace();
        process.workers = started.isEmpty() ? null : Workers.of(user, started, List.of());
        return pids();
    }

    public List<Integer> pids() {
        return process.workers == null ? List.of() : Lists.transform(process.workers.running(), Workers.Worker::pid);
    }

    /** The workers that signals have ended since it last asked. Trap CHLD to be woken for them. */
    public List<Workers.Ended> takeEnded() {
        Workers workers = process.workers;
        if (workers == null) {
            return List.of();
        }
        process.workers = Workers.of(workers.user(), workers.running(), List.of());
        return workers.ended();
    }
}
