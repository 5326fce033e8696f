package dev.kubesim.service.storage;

import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.problem.Problem;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import javax.sql.DataSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Stores simulations' progress. One thread writes, and whatever queues up meanwhile goes into its next transaction,
 * so many simulations share the cost of a commit. Each has at most one commit queued, which bounds the queue.
 */
@Component
public class Journal implements DisposableBean {
    private static final int MAX_GROUP = 256;

    private final BlockingQueue<Queued> queue = new LinkedBlockingQueue<>();
    private final ExecutorService writer = Executors.newSingleThreadExecutor(task -> new Thread(task, "journal"));
    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final Catalogue catalogue;
    private final Heads heads;
    private final Checkpoints checkpoints;
    private final EventStore events;
    private final Standings standings;
    private final List<CommitListener> listeners;
    private final Timer commitTime;
    private final DistributionSummary groupSize;

    private record Queued(Commit commit, CompletableFuture<Void> done) {}

    Journal(
            DataSource database,
            JdbcClient jdbc,
            Catalogue catalogue,
            Heads heads,
            Checkpoints checkpoints,
            EventStore events,
            Standings standings,
            List<CommitListener> listeners,
            MeterRegistry meters) {
        this.jdbc = jdbc;
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(database));
        this.catalogue = catalogue;
        this.heads = heads;
        this.checkpoints = checkpoints;
        this.events = events;
        this.standings = standings;
        this.listeners = listeners;
        this.commitTime = Timer.builder("kubesim.journal.commit")
                .description("Time to store one group of commits")
                .register(meters);
        this.groupSize = DistributionSummary.builder("kubesim.journal.group")
                .description("Commits that shared one transaction")
                .register(meters);
    }

    /** Completes once the commit is durable. */
    public CompletableFuture<Void> commit(Commit commit) {
        Queued queued = new Queued(commit, new CompletableFuture<>());
        queue.add(queued);
        writer.execute(this::writeQueued);
        return queued.done();
    }

    /** For a caller that stores many new simulations, and rows of its own, in one transaction. It waits for the database. */
    public void storeInThisTransaction(Commit commit) {
        write(commit).ifPresent(refusal -> {
            throw refusal;
        });
    }

    /** The inputs after one moment and before another of the same timeline, in order. */
    public List<JournalEntry> between(SimulationKey key, Moment from, Moment to, int limit) {
        return jdbc.sql("""
                        SELECT timeline, steps, now_millis, input FROM journal
                        WHERE simulation_id = ? AND timeline = ? AND steps >= ? AND steps < ?
                        ORDER BY simulation_id, timeline, steps LIMIT ?""")
                .params(key.id(), to.timeline(), from.steps(), to.steps(), limit)
                .query((row, number) -> new JournalEntry(Moment.in(row), Bytes.copyOf(row.getBytes("input"))))
                .list();
    }

    @Override
    public void destroy() {
        writer.shutdown();
    }

    private void writeQueued() {
        List<Queued> group = new ArrayList<>();
        if (queue.drainTo(group, MAX_GROUP) > 0) {
            groupSize.record(group.size());
            commitTime.record(() -> write(group));
        }
    }

    private void write(List<Queued> group) {
        List<Optional<Problem>> refusals = new ArrayList<>();
        try {
            transactions.executeWithoutResult(
                    transaction -> group.forEach(queued -> refusals.add(write(queued.commit()))));
        } catch (RuntimeException | Error failure) {
            // With every statement done it was the commit itself that failed, and it may have been stored after all.
            if (group.size() == 1
                    || refusals.size() == group.size()
                    || failure instanceof CannotCreateTransactionException) {
                group.forEach(queued -> queued.done().completeExceptionally(explain(failure, queued.commit())));
            } else {
                group.forEach(queued -> write(List.of(queued)));
            }
            return;
        }
        for (int index = 0; index < group.size(); index++) {
            CompletableFuture<Void> done = group.get(index).done();
            refusals.get(index).ifPresentOrElse(done::completeExceptionally, () -> done.complete(null));
        }
    }

    /** A refusal has written nothing, so the rest of its group can go on. */
    private Optional<Problem> write(Commit commit) {
        SimulationKey key = commit.key();
        if (commit.registration() != null) {
            try {
                catalogue.register(commit.registration());
            } catch (Problem refusal) {
                return Optional.of(refusal);
            }
            heads.insert(key, commit.epoch(), commit.head());
        } else if (!heads.update(key, commit.epoch(), commit.head())) {
            return Optional.of(Problem.unavailable("simulation \"" + key.name() + "\" was deleted or has moved"));
        }
        for (JournalEntry entry : commit.inputs()) {
            Moment before = entry.before();
            jdbc.sql("INSERT INTO journal (simulation_id, timeline, steps, now_millis, input) VALUES (?, ?, ?, ?, ?)")
                    .params(key.id(), before.timeline(), before.steps(), before.nowMillis())
                    .param(entry.input().toArray())
                    .update();
        }
        commit.events().forEach(batch -> events.insert(key, batch));
        if (commit.checkpoint() != null) {
            checkpoints.insert(key, commit.checkpoint());
        }
        if (commit.standing() != null) {
            standings.save(key, commit.standing(), commit.registration() != null);
        }
        listeners.forEach(listener -> listener.onCommit(commit));
        return Optional.empty();
    }

    private static Throwable explain(Throwable failure, Commit commit) {
        boolean anotherReplicaTookTheName = failure instanceof DuplicateKeyException && commit.registration() != null;
        return anotherReplicaTookTheName
                ? Problem.nameInUse("simulation", commit.key().name())
                : failure;
    }
}
