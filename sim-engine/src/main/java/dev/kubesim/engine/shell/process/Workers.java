package dev.kubesim.engine.shell.process;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.files.User;
import java.util.List;
import java.util.stream.Stream;

/**
 * A server's children, which do nothing of their own but can be listed and signalled. One that a signal ends is replaced.
 *
 * @param ended those that the server has not yet been told of
 */
public record Workers(User user, List<Worker> running, List<Ended> ended) {
    static final int MAX = 64;

    /** Every replica of a server has the same. */
    private static final Interner<Workers> SHARED = Interners.newWeakInterner();

    public record Worker(int pid, String title) {}

    /** @param successor the pid of the one that took its place */
    public record Ended(int pid, Signal signal, int successor) {}

    static Workers of(User user, List<Worker> running, List<Ended> ended) {
        return SHARED.intern(new Workers(user, List.copyOf(running), List.copyOf(ended)));
    }

    Workers replacing(Ended end) {
        return of(
                user,
                Lists.transform(
                        running,
                        worker -> worker.pid() == end.pid() ? new Worker(end.successor(), worker.title()) : worker),
                Stream.concat(ended.stream(), Stream.of(end)).limit(MAX).toList());
    }
}
