package dev.kubesim.service.hosting;

import dev.kubesim.service.replay.EngineFailure;
import dev.kubesim.service.threads.RealTime;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One call on its way from the inbox to its answer. */
final class Waiter<R> {
    /** Let go of once it is served or its caller has gone, since nobody pays for its bytes after that. */
    private final AtomicReference<@Nullable Call<R>> call;

    private final CompletableFuture<R> reply;
    private final long postedNanos = RealTime.now();
    private Answer<R> answer = overdue -> Optional.empty();
    private boolean polled;

    Waiter(Call<R> call, CompletableFuture<R> reply) {
        this.call = new AtomicReference<>(call);
        this.reply = reply;
    }

    long postedNanos() {
        return postedNanos;
    }

    /** Whether it has been answered, or its caller has gone. */
    boolean isDone() {
        return reply.isDone();
    }

    boolean breaksIn() {
        Call<R> wanted = call.get();
        return wanted != null && wanted.breaksIn();
    }

    boolean showsState() {
        return answer.showsState();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The action only asks for a turn.
    void onCancel(Runnable action) {
        reply.whenComplete((value, failure) -> {
            if (reply.isCancelled()) {
                call.set(null);
                action.run();
            }
        });
    }

    void serve(LiveSimulation lab) {
        try {
            Call<R> wanted = call.getAndSet(null);
            if (wanted != null) {
                answer = wanted.serve(lab);
            }
        } catch (EngineFailure failure) {
            throw failure;
        } catch (RuntimeException | StackOverflowError refusal) {
            // A refusal too may tell of state that is not stored yet, so it waits for the commit like any answer.
            answer = overdue -> {
                throw new CompletionException(refusal);
            };
        }
    }

    void poll(boolean overdue, HostingMeters meters) {
        try {
            answer.poll(overdue).ifPresent(value -> {
                if (!polled) {
                    meters.call.record(RealTime.now() - postedNanos, TimeUnit.NANOSECONDS);
                }
                reply.complete(value);
            });
            polled = true;
        } catch (RuntimeException | StackOverflowError refusal) {
            refuse(refusal);
        }
    }

    void refuse(Throwable cause) {
        reply.completeExceptionally(cause);
    }
}
