package dev.kubesim.service.tty;

import dev.kubesim.service.storage.TabStore;
import dev.kubesim.service.threads.RealTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/**
 * Stores the tabs that have changed, on one thread and many to a transaction. It rests for four times as long as it works, so
 * however many there are, the journal has the database for most of the time.
 */
final class TabWriter {
    private static final Logger LOG = LoggerFactory.getLogger(TabWriter.class);
    private static final int MAX_GROUP = 64;
    private static final int REST_FACTOR = 4;
    private static final long MAX_REST_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "tabs"));
    private final TabStore store;
    private final Set<Tab> changed = new LinkedHashSet<>();
    private List<Tab> writing = List.of();
    private boolean isScheduled;
    private long restsUntilNanos;

    TabWriter(TabStore store) {
        this.store = store;
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    synchronized void add(Tab tab, boolean isUrgent) {
        changed.add(tab);
        if (isUrgent) {
            writeSoon();
        }
    }

    synchronized boolean hasAnyOf(LabTerminals lab) {
        return changed.stream().anyMatch(tab -> tab.home.equals(lab))
                || writing.stream().anyMatch(tab -> tab.home.equals(lab));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It logs its own failures.
    synchronized void writeSoon() {
        if (!isScheduled && !changed.isEmpty() && !thread.isShutdown()) {
            isScheduled = true;
            thread.schedule(this::writeAndRest, restsUntilNanos - RealTime.now(), TimeUnit.NANOSECONDS);
        }
    }

    /** Completes when all that has changed so far is stored, or cannot be. */
    CompletableFuture<Void> flush() {
        return CompletableFuture.runAsync(
                () -> {
                    for (int groups = backlog() / MAX_GROUP + 1; groups > 0 && writeGroup(); ) {
                        groups--;
                    }
                },
                thread);
    }

    synchronized void close() {
        thread.shutdown();
    }

    private synchronized int backlog() {
        return changed.size();
    }

    private void writeAndRest() {
        long start = RealTime.now();
        boolean isWritten = writeGroup();
        synchronized (this) {
            long now = RealTime.now();
            restsUntilNanos =
                    now + (isWritten ? Math.min(MAX_REST_NANOS, REST_FACTOR * (now - start)) : MAX_REST_NANOS);
            isScheduled = false;
            writeSoon();
        }
    }

    private boolean writeGroup() {
        List<Tab> group;
        synchronized (this) {
            group = changed.stream().limit(MAX_GROUP).toList();
            group.forEach(changed::remove);
            writing = group;
        }
        boolean isWritten = false;
        try {
            store.write(group.stream()
                    .map(tab -> new TabStore.Change(tab.home.key, tab.identity.id(), tab.toStored()))
                    .toList());
            isWritten = true;
        } catch (DataAccessException | TransactionException failure) {
            LOG.warn("Terminals' screens will be stored later: {}", failure.getMessage());
        } catch (RuntimeException fault) {
            LOG.error("Terminals' screens could not be stored", fault);
            isWritten = true;
        } finally {
            synchronized (this) {
                changed.addAll(isWritten ? List.of() : group);
                writing = List.of();
            }
        }
        return isWritten;
    }
}
