package dev.kubesim.service.threads;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Shares some threads among tenants. They take turns, and none may hold all the threads, so a tenant's long tasks keep
 * no other tenant waiting. It does not bound its queue: each user of it has a bounded number of tasks here.
 */
public final class FairPool {
    private final Executor threads;
    private final int threadsPerTenant;
    private final int maxThreads;
    private final Map<String, Share> shares = new HashMap<>();

    /** Those that have a task waiting and may start one. The one whose turn is next comes first. */
    private final Set<Share> ready = new LinkedHashSet<>();

    private int running;
    private long submitted;

    private record Task(long rank, long sequence, Share share, Runnable work) {}

    private static final class Share {
        final String tenant;
        final Queue<Task> waiting =
                new PriorityQueue<>(Comparator.comparingLong(Task::rank).thenComparingLong(Task::sequence));
        int running;

        Share(String tenant) {
            this.tenant = tenant;
        }
    }

    /** @param threads must start whatever it is given at once */
    FairPool(Executor threads, int threadsPerTenant, int maxThreads) {
        this.threads = threads;
        this.threadsPerTenant = threadsPerTenant;
        this.maxThreads = maxThreads;
    }

    /** Its tasks start in the order in which they came. */
    public Executor forTenant(String tenant) {
        return work -> execute(tenant, 0, work);
    }

    /** Of one tenant's tasks, that with the lowest rank starts first. */
    public void execute(String tenant, long rank, Runnable work) {
        Task first;
        synchronized (this) {
            Share share = shares.computeIfAbsent(tenant, Share::new);
            share.waiting.add(new Task(rank, submitted++, share, work));
            review(share);
            first = takeNext();
        }
        if (first != null) {
            threads.execute(() -> runFrom(first));
        }
    }

    private void runFrom(Task first) {
        for (Task task = first; task != null; task = takeAfter(task)) {
            try {
                task.work().run();
            } catch (RuntimeException | Error failure) {
                Thread thread = Thread.currentThread();
                thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
            }
        }
    }

    private synchronized @Nullable Task takeAfter(Task done) {
        running--;
        done.share().running--;
        review(done.share());
        return takeNext();
    }

    private @Nullable Task takeNext() {
        if (running == maxThreads || ready.isEmpty()) {
            return null;
        }
        Share share = ready.iterator().next();
        Task task = share.waiting.remove();
        running++;
        share.running++;
        ready.remove(share);
        review(share);
        return task;
    }

    private void review(Share share) {
        if (!share.waiting.isEmpty() && share.running < threadsPerTenant) {
            ready.add(share);
        } else if (share.running == 0) {
            shares.remove(share.tenant);
        }
    }
}
