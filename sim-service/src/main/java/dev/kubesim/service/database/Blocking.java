package dev.kubesim.service.database;

import dev.kubesim.service.problem.Problem;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Moves work that waits for the database, or computes for long, off the event loop. */
public final class Blocking {
    private Blocking() {}

    /** Empty if the work gives null. */
    public static <T> Mono<T> call(Callable<? extends @Nullable T> work) {
        // Reactor interrupts a task whose client has gone, and an interrupt makes H2 close its file. A future is not.
        return Mono.<T>fromFuture(
                () -> Mono.<T>fromCallable(() -> attempt(work))
                        .subscribeOn(Schedulers.boundedElastic())
                        .toFuture(),
                true);
    }

    private static <T> @Nullable T attempt(Callable<? extends @Nullable T> work) throws Exception {
        try {
            return work.call();
        } catch (OutOfMemoryError shortage) {
            throw Problem.outOfMemory();
        } catch (LinkageError | StackOverflowError fault) {
            // Reactor takes these for fatal too, and would leave the caller waiting for ever.
            throw new IllegalStateException(fault);
        }
    }

    public static Mono<Void> run(Runnable work) {
        return call(() -> {
                    work.run();
                    return true;
                })
                .then();
    }
}
