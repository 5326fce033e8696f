package dev.kubesim.service.budget;

import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * What one call or stream holds of the {@link Budget}. A claim replaces what it held, so nobody holds while waiting and no
 * two wait for each other. Any thread may use it.
 */
public final class Lease implements AutoCloseable {
    /** So little that it is not counted: the number of calls and streams bounds it. */
    public static final int FREE_BYTES = 16 << 10;

    /** What a call holds before its body or its answer is known. It keeps a party over its share from adding to it. */
    public static final int CALL_BYTES = 64 << 10;

    /** The answer to a call that is told how large its answer may be. */
    public interface Priced {
        /** How large it would have been, if that was too large; otherwise 0. */
        long unpaidBytes();
    }

    /** @param isCall whether it counts against the limit on waiting calls, which a stream's next page does not */
    record Claim(long bytes, boolean isCall, long sinceNanos, MonoSink<Void> granted) {}

    final Payer payer;

    // The budget's lock guards these.
    long bytes;

    /** While it awaits its client, when that becomes slow. Otherwise, how much time the client has in hand. */
    long dueNanos;

    boolean isClosed;

    @Nullable
    Claim claim;

    @Nullable
    Runnable onRevoked;

    private final Budget budget;

    Lease(Budget budget, Payer payer) {
        this.budget = budget;
        this.payer = payer;
    }

    /** Waits for its turn, and fails with 429 if that takes too long or too many calls are waiting. */
    public Mono<Void> claim(long wanted) {
        return Mono.create(granted -> budget.claim(this, wanted, true, granted));
    }

    /** The same for a stream that has been admitted. */
    public Mono<Void> claimForPage(long wanted) {
        return Mono.create(granted -> budget.claim(this, wanted, false, granted));
    }

    /** Holds that much if it need not wait, and otherwise nothing. */
    public boolean tryClaim(long wanted) {
        return budget.tryClaim(this, wanted);
    }

    /**
     * Asks for something of unknown size, with a call that only reads and is told how many bytes are paid for. If it needs
     * more, it is asked again once they are.
     */
    public <R extends Priced> Mono<R> fetch(long paidBytes, LongFunction<Mono<R>> ask) {
        return ask.apply(paidBytes).flatMap(answer -> {
            // It may grow while this waits.
            long wanted = answer.unpaidBytes() + answer.unpaidBytes() / 8;
            return wanted == 0 ? Mono.just(answer) : claim(wanted).then(Mono.defer(() -> fetch(wanted, ask)));
        });
    }

    /** Whether it could hold this much more and leave enough for the others. One that holds nothing always could. */
    public boolean hasRoom(long more) {
        return budget.hasRoom(this, more);
    }

    /** Gives some back, or counts bytes that exist already. It never waits, but may cost its party a slow client. */
    public void hold(long actual) {
        budget.hold(this, actual);
    }

    /**
     * From now on, how long it holds is up to a client, whose time runs. If that is slow while others wait, the lease is
     * emptied and the action runs, on another thread, to let go of the bytes. Each claim starts the time afresh.
     */
    public void awaitClient(Runnable letGo) {
        budget.awaitClient(this, letGo);
    }

    /** The client has moved these bytes, which earns it time. */
    public void credit(long moved) {
        budget.credit(this, moved);
    }

    public void stopAwaitingClient() {
        budget.stopAwaitingClient(this);
    }

    /** Instead of all the above: counts a copy that nobody waits for. The action drops it when the room is needed. */
    public void keepSpare(long actual, Runnable drop) {
        budget.keepSpare(this, actual, drop);
    }

    /** Another lease of the same payer. */
    public Lease sibling() {
        return budget.open(payer);
    }

    @Override
    public void close() {
        budget.close(this);
    }
}
