package dev.kubesim.service.hosting;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.CommandUpdate;
import dev.kubesim.engine.Simulation;
import dev.kubesim.service.problem.Problem;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The output of running and recent commands, kept so that a client can read it at its own pace, or attach again. */
public final class CommandLogs {
    private static final int MAX_KEPT_BYTES = 16 << 20;
    private static final int MAX_ENDED = 256;
    private static final int PAGE_BYTES = 256 << 10;
    private static final int BYTES_PER_CHUNK = 64;

    private final Map<Long, Log> running = new LinkedHashMap<>();
    /** The one that was attended longest ago comes first. */
    private final Map<Long, Log> ended = new LinkedHashMap<>();

    private final long patienceNanos;
    private long keptBytes;

    /**
     * @param next the cursor after the last of these chunks
     * @param missed whether chunks before these were dropped unread
     */
    public record Page(
            long commandId,
            List<CommandUpdate.Output> chunks,
            long next,
            boolean missed,
            CommandUpdate.@Nullable Exit exit,
            long nowMillis) {}

    private static final class Log {
        final Deque<CommandUpdate.Output> chunks = new ArrayDeque<>();
        long dropped;
        long attendedNanos = RealTime.now();
        boolean awaited;
        CommandUpdate.@Nullable Exit exit;
    }

    CommandLogs(List<Long> runningIds, Duration unattendedTimeout) {
        patienceNanos = unattendedTimeout.toNanos();
        runningIds.forEach(id -> running.put(id, new Log()));
    }

    /** Begins the log of a command that an input has just started. */
    public void open(long id) {
        release(running.remove(id));
        release(ended.remove(id));
        running.put(id, new Log());
    }

    /** Waits for a command's output after a cursor, or its end. While it does, the command counts as attended. */
    public Answer<Page> await(long id, long cursor, Simulation simulation) {
        Log log = running.getOrDefault(id, ended.get(id));
        if (log == null) {
            throw Problem.notFound("command", id);
        }
        if (!log.awaited && cursor > 0) {
            // The cursor counts output from before the simulation was loaded, whose unread end may be gone.
            log.dropped += Math.min(cursor, Integer.MAX_VALUE) + 1;
        }
        log.awaited = true;
        return overdue -> {
            log.attendedNanos = RealTime.now();
            if (ended.remove(id, log)) {
                ended.put(id, log);
            }
            Page page = page(id, log, cursor, simulation.nowMillis());
            return Optional.of(page).filter(news -> overdue || !news.chunks().isEmpty() || news.exit() != null);
        };
    }

    private static Page page(long id, Log log, long cursor, long nowMillis) {
        long end = log.dropped + log.chunks.size();
        long start = Math.min(Math.max(cursor, log.dropped), end);
        List<CommandUpdate.Output> chunks = new ArrayList<>();
        int bytes = 0;
        for (CommandUpdate.Output chunk : Iterables.skip(log.chunks, (int) (start - log.dropped))) {
            if (bytes >= PAGE_BYTES) {
                break;
            }
            chunks.add(chunk);
            bytes += chunk.bytes().size();
        }
        long next = start + chunks.size();
        return new Page(id, chunks, next, cursor < start, next == end ? log.exit : null, nowMillis);
    }

    void add(CommandUpdate update) {
        Log log = running.get(update.commandId());
        if (log != null && update instanceof CommandUpdate.Output output) {
            log.chunks.add(output);
            keptBytes += costOf(output);
            trim();
        } else if (log != null && update instanceof CommandUpdate.Exit exit) {
            log.exit = exit;
            log.attendedNanos = RealTime.now();
            running.remove(update.commandId());
            ended.put(update.commandId(), log);
            forgetEndedWhile(oldest -> ended.size() > MAX_ENDED);
        }
    }

    /** Whether someone has asked for the output of a command that is still running and passes the test. */
    boolean anyAwaited(LongPredicate test) {
        for (Map.Entry<Long, Log> entry : running.entrySet()) {
            if (entry.getValue().awaited && test.test(entry.getKey())) {
                return true;
            }
        }
        return false;
    }

    /** The running commands that had gone unattended for too long when readers were last heard. Ended ones go. */
    List<Long> abandoned(long lastHeardNanos) {
        Predicate<Log> unattended = log -> log.attendedNanos + patienceNanos <= lastHeardNanos;
        forgetEndedWhile(unattended);
        List<Long> abandoned = new ArrayList<>();
        running.forEach((id, log) -> {
            if (unattended.test(log)) {
                log.attendedNanos = RealTime.now();
                abandoned.add(id);
            }
        });
        return abandoned;
    }

    long nextChangeNanos() {
        return Stream.concat(running.values().stream(), ended.values().stream().limit(1))
                .mapToLong(log -> log.attendedNanos + patienceNanos)
                .min()
                .orElse(RealTime.NEVER);
    }

    /** Ended commands' output goes first, and a command's oldest output before its later. */
    private void trim() {
        for (Iterator<Log> oldestFirst =
                        Iterables.concat(ended.values(), running.values()).iterator();
                keptBytes > MAX_KEPT_BYTES; ) {
            Log log = oldestFirst.next();
            while (keptBytes > MAX_KEPT_BYTES && !log.chunks.isEmpty()) {
                keptBytes -= costOf(log.chunks.removeFirst());
                log.dropped++;
            }
        }
    }

    private void forgetEndedWhile(Predicate<Log> goes) {
        for (Iterator<Log> oldestFirst = ended.values().iterator(); oldestFirst.hasNext(); ) {
            Log log = oldestFirst.next();
            if (!goes.test(log)) {
                return;
            }
            oldestFirst.remove();
            release(log);
        }
    }

    private void release(@Nullable Log log) {
        if (log != null) {
            keptBytes -= log.chunks.stream().mapToLong(CommandLogs::costOf).sum();
        }
    }

    private static long costOf(CommandUpdate.Output chunk) {
        return chunk.bytes().size() + (long) BYTES_PER_CHUNK;
    }
}
