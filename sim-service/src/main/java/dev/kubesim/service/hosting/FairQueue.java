package dev.kubesim.service.hosting;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;

/**
 * Shares some threads equally among tenants, and a tenant's share equally among its tasks. So a tenant gains no time
 * by keeping many simulations busy. Each simulation has at most one task here, which bounds the queue.
 */
final class FairQueue {
    private final Executor threads;
    /** The tenant whose turn is next comes first. */
    private final Map<String, Queue<Runnable>> byTenant = new LinkedHashMap<>();

    FairQueue(Executor threads) {
        this.threads = threads;
    }

    void execute(String tenant, Runnable task) {
        synchronized (this) {
            byTenant.computeIfAbsent(tenant, absent -> new ArrayDeque<>()).add(task);
        }
        threads.execute(() -> takeNext().run());
    }

    private synchronized Runnable takeNext() {
        String tenant = byTenant.keySet().iterator().next();
        Queue<Runnable> tasks = requireNonNull(byTenant.remove(tenant));
        Runnable next = tasks.remove();
        if (!tasks.isEmpty()) {
            byTenant.put(tenant, tasks);
        }
        return next;
    }
}
