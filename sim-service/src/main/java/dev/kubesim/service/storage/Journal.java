package dev.kubesim.service.storage;

import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.threads.Workers;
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
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Stores simulations' progress. One thread writes, and whatever queues up meanwhile goes into its next transaction,
 * so many simulations share the cost of a commit. A large commit would keep them all waiting, and has a
 * transaction and a thread of its own. Each simulation has at most one commit queued, which bounds the queues.
 */
@Component
public class Journal implements DisposableBean {
    private static final int MAX_GROUP = 256;
    private static final int LARGE_COMMIT_BYTES = 256 << 10;

    private final BlockingQueue<Queued> queue = new LinkedBlockingQueue<>();
    private final ExecutorService writer = Executors.newSingleThreadExecutor(task -> new Thread(task, "journal"));

    private final TransactionTemplate transactions;
    private final Catalogue catalogue;
    private final Heads heads;
    private final Checkpoints checkpoints;
    private final EventStore events;
    private final Standings standings;
    private final Sittings sittings;
    private final JournalEntries entries;
    private final StoredBytes stored;
    private final Workers workers;
    private final List<CommitListener> listeners;
    private final Timer commitTime;
    private final DistributionSummary groupSize;

    private record Queued(Commit commit, CompletableFuture<Void> done) {}

    Journal(
            DataSource database,
            JournalEntries entries,
            StoredBytes stored,
            Workers workers,
            Catalogue catalogue,
            Heads heads,
            Checkpoints checkpoints,
            EventStore events,
            Standings standings,
            Sittings sittings,
            List<CommitListener> listeners,
            MeterRegistry meters) {
        this.entries = entries;
        this.stored = stored;
        this.workers = workers;
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(database));
        this.catalogue = catalogue;
        this.heads = heads;
        this.checkpoints = checkpoints;
        this.events = events;
        this.standings = standings;
        this.sittings = sittings;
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
        if (commit.bytes() > LARGE_COMMIT_BYTES) {
            workers.largeCommits.forTenant(commit.key().tenant()).execute(() -> write(List.of(queued)));
        } else {
            queue.add(queued);
            writer.execute(this::writeQueued);
        }
        return queued.done();
    }

    /** For a caller that stores many new simulations, and rows of its own, in one transaction. It waits for the database. */
    public void storeInThisTransaction(Commit commit) {
        write(commit).ifPresent(refusal -> {
            throw refusal;
        });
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
        commit.inputs().forEach(entry -> entries.insert(key, entry));
        for (EventBatch batch : commit.events()) {
            events.insert(key, batch);
            stored.chargeRow(Account.of(key), batch.body().size());
        }
        if (commit.checkpoint() != null && commit.registration() != null) {
            checkpoints.insertFirst(key, commit.checkpoint());
        } else if (commit.checkpoint() != null) {
            checkpoints.insert(key, commit.checkpoint());
        }
        if (commit.standing() != null) {
            standings.save(key, commit.standing(), commit.registration() != null);
        }
        if (commit.sitting() != null) {
            sittings.save(key, commit.sitting());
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
