package dev.kubesim.service.hosting;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Commit;
import dev.kubesim.service.storage.Head;
import dev.kubesim.service.storage.Journal;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.threads.Workers;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One simulation's place on this replica: its inbox, and its life between waking and unloading. Any thread may post;
 * everything else happens in a turn.
 */
final class Residence {
    private static final Logger LOG = LoggerFactory.getLogger(Residence.class);
    private static final int MAX_INBOX = 1000;
    private static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

    private final SimulationKey key;
    private final Labs labs;
    private final Journal journal;
    private final Workers workers;
    private final Consumer<Residence> onVacated;
    private final Executor shortWork;
    private final Turns turns;
    private final Queue<Waiter<?>> inbox = new LinkedBlockingQueue<>(MAX_INBOX);
    private final Queue<Order> orders = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Lab lab;
    private volatile boolean isReloading;
    private boolean vacated;

    /** A change of what is loaded. It goes before any call. */
    private record Order(Supplier<CompletableFuture<Void>> action, CompletableFuture<Head> done) {}

    Residence(SimulationKey key, Labs labs, Journal journal, Workers workers, Consumer<Residence> onVacated) {
        this.key = key;
        this.labs = labs;
        this.journal = journal;
        this.workers = workers;
        this.onVacated = onVacated;
        this.shortWork = workers.turns.forTenant(key.tenant());
        this.turns = new Turns(this::enqueue, workers.alarms, this::turn);
    }

    SimulationKey key() {
        return key;
    }

    Optional<Lab> lab() {
        return Optional.ofNullable(lab);
    }

    /** Whether an order is under way. It may itself be waiting for room, so hibernating would wait for ever. */
    boolean isReloading() {
        return isReloading;
    }

    /** Like the orders below, it is false if this residence has been given up, and a new one is needed. */
    boolean post(Waiter<?> waiter) {
        waiter.onCancel(() -> accept(() -> {}));
        return accept(() -> {
            if (!inbox.offer(waiter)) {
                waiter.refuse(Problem.tooManyRequests("the simulation already has " + MAX_INBOX + " calls queued"));
            }
        });
    }

    boolean create(NewSimulation simulation, CompletableFuture<Head> done) {
        return order(
                done,
                () -> load(() -> labs.create(simulation))
                        .thenCompose(created -> store(created, created.firstCommit(simulation.registration()))));
    }

    boolean restore(Restoration wanted, CompletableFuture<Head> done) {
        return order(
                done,
                () -> load(() -> labs.restore(
                                key,
                                wanted,
                                lab().map(live -> live.simulation().unfinishedCommands())
                                        .orElse(List.of())))
                        .thenCompose(restored -> {
                            unload(new Reloaded());
                            return store(restored, restored.checkpoint());
                        }));
    }

    /** Calls that are queued wake the simulation again, unless this replica is stopping or is handing it over. */
    boolean hibernate(Throwable toWaiters, CompletableFuture<Head> done) {
        boolean isLeaving = !(toWaiters instanceof Reloaded) || Reloaded.isMove(toWaiters);
        return order(
                done,
                () -> hibernate(toWaiters).whenComplete((stored, failure) -> {
                    if (isLeaving) {
                        refuseQueued(toWaiters);
                    }
                }));
    }

    boolean forget(CompletableFuture<Head> done) {
        return order(done, () -> {
            unload(Problem.notFound("simulation", key.name()));
            return DONE;
        });
    }

    private boolean order(CompletableFuture<Head> done, Supplier<CompletableFuture<Void>> action) {
        return accept(() -> orders.add(new Order(action, done)));
    }

    private synchronized boolean accept(Runnable enqueue) {
        if (!vacated) {
            enqueue.run();
            turns.request();
        }
        return !vacated;
    }

    private void enqueue(Runnable turn) {
        Lab live = lab;
        if (live != null && live.isBusy()) {
            workers.busy.execute(key.tenant(), live.rank(), turn);
        } else {
            shortWork.execute(turn);
        }
    }

    private CompletableFuture<Long> turn() {
        Order order = orders.poll();
        isReloading = order != null;
        CompletableFuture<Void> work =
                DONE.thenCompose(ignored -> order != null ? order.action().get() : work());
        return work.exceptionallyCompose(failure -> recover(unwrap(failure), order))
                .handle((ignored, failure) -> {
                    isReloading = false;
                    if (order != null && failure != null) {
                        order.done().completeExceptionally(unwrap(failure));
                    } else if (order != null) {
                        Lab live = lab;
                        order.done()
                                .complete(live == null ? null : live.recorder().stored());
                    }
                    return nextTurnNanos();
                });
    }

    private CompletableFuture<Void> work() {
        Lab live = lab;
        if (live == null) {
            return inbox.isEmpty() ? DONE : load(() -> labs.wake(key)).thenAccept(woken -> lab = woken);
        }
        if (inbox.isEmpty() && live.isIdle()) {
            return hibernate(new Reloaded());
        }
        live.work(inbox);
        if (live.answersCanWait()) {
            return DONE;
        } else if (live.isCheckpointDue()) {
            return checkpoint(live).thenCompose(commit -> commitAndAnswer(live, commit));
        }
        return live.commitIfNeeded()
                .map(commit -> commitAndAnswer(live, commit))
                .orElseGet(() -> DONE.thenRun(live::answer));
    }

    private CompletableFuture<Void> commitAndAnswer(Lab live, Commit commit) {
        return journal.commit(commit).thenRunAsync(() -> live.answerAfter(commit), this::enqueue);
    }

    /** It cannot be sliced, so it is not left to the threads that take turns. */
    private CompletableFuture<Commit> checkpoint(Lab live) {
        return CompletableFuture.supplyAsync(live::checkpoint, workers.encoding.forTenant(key.tenant()));
    }

    private CompletableFuture<Lab> load(Supplier<Lab> loader) {
        return CompletableFuture.supplyAsync(loader, workers.loading.forTenant(key.tenant()));
    }

    private CompletableFuture<Void> store(Lab loaded, Commit commit) {
        return journal.commit(commit)
                .thenRunAsync(
                        () -> {
                            loaded.recorder().committed(commit);
                            lab = loaded;
                        },
                        shortWork);
    }

    private CompletableFuture<Void> hibernate(Throwable toWaiters) {
        Lab live = lab;
        if (live == null || live.recorder().isFullyStored()) {
            unload(toWaiters);
            return DONE;
        }
        return checkpoint(live).thenCompose(journal::commit).thenRunAsync(() -> unload(toWaiters), shortWork);
    }

    /** What is in memory may be ahead of what is stored, or unsound. It goes, and the next call starts from storage. */
    private CompletableFuture<Void> recover(Throwable failure, @Nullable Order order) {
        Lab live = lab;
        if (failure instanceof EngineFailure && live != null) {
            String cause = labs.report(key, failure);
            return journal.commit(live.recorder().failure(cause)).whenComplete((ignored, unstored) -> {
                Problem problem = Labs.failed(key, cause);
                unload(problem);
                if (order != null) {
                    order.done().completeExceptionally(problem);
                }
            });
        }
        // First, since it may be what has filled the heap, and the rest needs memory.
        lab = null;
        Throwable toCallers = failure instanceof OutOfMemoryError ? Problem.outOfMemory() : failure;
        if (live != null) {
            live.refuseAll(toCallers instanceof Problem refusal ? refusal.midway() : toCallers);
        }
        if (!(failure instanceof Problem || failure instanceof BadInputException)) {
            LOG.warn("Could not serve {}", key, failure);
        }
        if (order != null) {
            order.done().completeExceptionally(toCallers);
        } else if (live == null) {
            refuseQueued(toCallers);
        }
        return DONE;
    }

    private void refuseQueued(Throwable cause) {
        for (Waiter<?> waiter = inbox.poll(); waiter != null; waiter = inbox.poll()) {
            waiter.refuse(cause);
        }
    }

    private void unload(Throwable toWaiters) {
        Lab live = lab;
        lab = null;
        if (live != null) {
            live.refuseAll(toWaiters);
        }
    }

    private synchronized long nextTurnNanos() {
        Lab live = lab;
        if (!inbox.isEmpty() || !orders.isEmpty()) {
            return 0;
        } else if (live != null) {
            return live.nextTurnNanos();
        }
        vacated = true;
        onVacated.accept(this);
        return RealTime.NEVER;
    }

    private static Throwable unwrap(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }
}
