package dev.kubesim.service.threads;

import static java.util.Objects.requireNonNull;

import dev.kubesim.service.problem.Problem;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * Long work that a caller asks for outside a simulation's turns, such as a replay or saving a snapshot. Each errand may
 * hold a whole state, so those of one line run one at a time, and one whose caller has gone is dropped.
 */
@Component
public final class Errands {
    private static final int MAX_IN_LINE = 1000;

    private final Workers workers;

    /** The first of each is under way, or waits for a thread. */
    private final Map<Line, Deque<Errand<?>>> lines = new HashMap<>();

    /** @param name whose errands these are, within the tenant */
    public record Line(String tenant, String name) {}

    /** Tells work that nobody waits for it any more. No thread is interrupted, since that would close H2's file. */
    public static final class Cancellation {
        public static final Cancellation NEVER = new Cancellation();

        private volatile boolean isCancelled;

        public void check() {
            if (isCancelled) {
                throw new CancellationException();
            }
        }
    }

    private static final class Errand<T> {
        final Cancellation cancellation = new Cancellation();
        final Function<Cancellation, T> work;
        final MonoSink<T> caller;

        Errand(Function<Cancellation, T> work, MonoSink<T> caller) {
            this.work = work;
            this.caller = caller;
        }

        void run() {
            try {
                cancellation.check();
                caller.success(work.apply(cancellation));
            } catch (OutOfMemoryError shortage) {
                fail(Problem.outOfMemory());
            } catch (LinkageError | StackOverflowError fault) {
                fail(new IllegalStateException(fault));
            } catch (RuntimeException failure) {
                fail(failure);
            }
        }

        private void fail(Throwable failure) {
            if (!cancellation.isCancelled) {
                caller.error(failure);
            }
        }
    }

    Errands(Workers workers) {
        this.workers = workers;
    }

    /** The work may wait for the database and for simulations, but not for another errand. */
    public <T> Mono<T> run(Line line, Function<Cancellation, T> work) {
        return Mono.create(caller -> {
            Errand<T> errand = new Errand<>(work, caller);
            join(line, errand);
            caller.onCancel(() -> leave(line, errand));
        });
    }

    private synchronized void join(Line line, Errand<?> errand) {
        Deque<Errand<?>> queued = lines.computeIfAbsent(line, absent -> new ArrayDeque<>());
        if (queued.size() == MAX_IN_LINE) {
            throw Problem.tooManyRequests(
                    MAX_IN_LINE + " snapshots, restores, forks or looks into the past are already waiting");
        }
        queued.add(errand);
        if (queued.size() == 1) {
            start(line, errand);
        }
    }

    private synchronized void leave(Line line, Errand<?> errand) {
        errand.cancellation.isCancelled = true;
        Deque<Errand<?>> queued = lines.get(line);
        if (queued != null && !errand.equals(queued.peek())) {
            queued.remove(errand);
        }
    }

    private void start(Line line, Errand<?> errand) {
        workers.errands.forTenant(line.tenant()).execute(() -> {
            try {
                errand.run();
            } finally {
                startNext(line);
            }
        });
    }

    private synchronized void startNext(Line line) {
        Deque<Errand<?>> queued = requireNonNull(lines.get(line));
        queued.remove();
        if (queued.isEmpty()) {
            lines.remove(line);
        } else {
            start(line, queued.element());
        }
    }
}
