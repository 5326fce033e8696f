package dev.kubesim.service.budget;

import static java.util.Objects.requireNonNull;

import dev.kubesim.service.problem.Problem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Schedulers;

/**
 * The bytes in flight on this replica, on the heap or off it: a quarter of the heap's size. {@link Shares} says who may
 * hold how much. A claim that must wait does so in turn with other tenants and labs. Nobody can sit on what others wait
 * for: a slow client of a party that has more than its due is cut off.
 */
@Component
public final class Budget {
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Logger LOG = LoggerFactory.getLogger(Budget.class);

    /** A client is slow once it has been waited for this long, and a second more for each 4 MiB that it has moved. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long NANOS_PER_BYTE = TimeUnit.SECONDS.toNanos(1) / (4 << 20);

    /** Each is a connection with its first bytes read. Past the limit for all, a party may still have a few. */
    private static final int MAX_WAITING_OF_PARTY = 500;

    private static final int MAX_WAITING = 2000;
    private static final int FEW = 8;

    private final Shares shares;
    private final LongSupplier clock;
    private final Executor callbacks;
    private final Counter refusals;
    private final Counter revocations;
    private final Map<Payer, Party> parties = new HashMap<>();
    private final Map<String, Party.Tenant> tenants = new HashMap<>();
    private final Set<Party> waiting = new LinkedHashSet<>();
    private final Set<Lease> awaitingClients = new LinkedHashSet<>();
    private final Map<Lease, Long> spares = new LinkedHashMap<>();
    private long held;
    private long spare;
    private long turn;
    private int waitingCalls;

    /** Whether a claim waits for other parties. Nobody may then borrow ahead of it. */
    private boolean isContended;

    @Autowired
    Budget(MeterRegistry meters) {
        this(Runtime.getRuntime().maxMemory() / 4, System::nanoTime, Schedulers.parallel()::schedule, meters);
    }

    /** @param callbacks runs what others have asked to be told, outside the lock */
    public Budget(long capacity, LongSupplier clock, Executor callbacks, MeterRegistry meters) {
        this.shares = new Shares(capacity);
        this.clock = clock;
        this.callbacks = callbacks;
        refusals = Counter.builder("kubesim.budget.refusals")
                .description("Calls that got 429 for want of memory within their share")
                .register(meters);
        revocations = Counter.builder("kubesim.budget.revocations")
                .description("Slow clients that were cut off, since they held more than their share")
                .register(meters);
        Gauge.builder("kubesim.budget.held", this::heldBytes)
                .description("Bytes in flight")
                .baseUnit("bytes")
                .register(meters);
    }

    public Lease open(Payer payer) {
        return new Lease(this, payer);
    }

    /** The lease lasts until the work has ended or is cancelled. */
    public <T> Mono<T> using(Payer payer, Function<Lease, Mono<T>> work) {
        return Mono.using(() -> open(payer), work, Lease::close);
    }

    public synchronized long heldBytes() {
        return held;
    }

    void claim(Lease lease, long wanted, boolean isCall, MonoSink<Void> granted) {
        if (grantOrQueue(lease, new Lease.Claim(charge(wanted), isCall, clock.getAsLong(), granted))) {
            granted.success();
        }
    }

    private synchronized boolean grantOrQueue(Lease lease, Lease.Claim claim) {
        if (tryClaim(lease, claim.bytes()) || lease.isClosed) {
            return true;
        }
        Party party = partyOf(lease);
        if (claim.isCall() && party.waitingCalls >= (waitingCalls < MAX_WAITING ? MAX_WAITING_OF_PARTY : FEW)) {
            refuse(claim, party.waitingCalls + " calls are already waiting for memory");
            return false;
        }
        lease.claim = claim;
        party.queue.add(lease);
        waiting.add(party);
        countWaiting(party, claim, 1);
        grantInTurn();
        return false;
    }

    synchronized boolean tryClaim(Lease lease, long wanted) {
        giveBack(lease);
        long bytes = charge(wanted);
        if (bytes == 0 || lease.isClosed) {
            return !lease.isClosed;
        }
        Party party = partyOf(lease);
        boolean granted = mayTake(party, bytes);
        set(lease, granted ? bytes : 0);
        return granted;
    }

    synchronized boolean hasRoom(Lease lease, long more) {
        return lease.bytes == 0 || shares.leavesEnough(partyOf(lease), more, held);
    }

    synchronized void hold(Lease lease, long actual) {
        if (!lease.isClosed && lease.bytes != charge(actual)) {
            set(lease, charge(actual));
            enforce(lease);
            grantInTurn();
        }
    }

    synchronized void awaitClient(Lease lease, Runnable letGo) {
        if (lease.bytes > 0 && awaitingClients.add(lease)) {
            lease.onRevoked = letGo;
            lease.dueNanos += clock.getAsLong();
            long before = held;
            enforce(lease);
            if (held < before) {
                grantInTurn();
            }
        }
    }

    synchronized void credit(Lease lease, long moved) {
        lease.dueNanos += moved * NANOS_PER_BYTE;
    }

    synchronized void stopAwaitingClient(Lease lease) {
        if (awaitingClients.remove(lease)) {
            lease.dueNanos -= clock.getAsLong();
        }
    }

    synchronized void keepSpare(Lease lease, long actual, Runnable drop) {
        forgetSpare(lease);
        if (!lease.isClosed && charge(actual) > 0) {
            lease.onRevoked = drop;
            spares.put(lease, actual);
            spare += actual;
            dropSpares();
        }
    }

    synchronized void close(Lease lease) {
        lease.isClosed = true;
        forgetSpare(lease);
        giveBack(lease);
    }

    /** Ends waits that have gone on for too long, and takes from slow clients what others are waiting for. */
    @Scheduled(fixedDelay = 100, timeUnit = TimeUnit.MILLISECONDS)
    public synchronized void sweep() {
        long now = clock.getAsLong();
        for (Party party : inTurn()) {
            for (Lease lease : List.copyOf(party.queue)) {
                Lease.Claim claim = requireNonNull(lease.claim);
                if (now - claim.sinceNanos() >= PATIENCE.toNanos()) {
                    empty(lease);
                    refuse(claim, "it has waited for the limit of " + PATIENCE.toSeconds() + " s");
                }
            }
            first(party, bytes -> shares.isWithinOwn(party, bytes)).ifPresent(lease -> makeRoom(party, lease, now));
        }
        grantInTurn();
    }

    private void makeRoom(Party party, Lease lease, long nowNanos) {
        long bytes = requireNonNull(lease.claim).bytes();
        long before = held;
        revokeWhile(
                () -> !shares.leavesEnough(party, bytes, held),
                slow -> nowNanos - slow.dueNanos >= 0 && shares.mustYield(partyOf(slow), party, bytes));
        if (held < before && shares.leavesEnough(party, bytes, held)) {
            grant(party, lease);
        }
    }

    private long charge(long bytes) {
        return bytes <= Lease.FREE_BYTES ? 0 : Math.min(bytes, shares.largestClaim());
    }

    private boolean mayTake(Party party, long bytes) {
        return shares.isTiny(party, bytes)
                || (shares.isWithinOwn(party, bytes)
                        && shares.leavesEnough(party, bytes, held)
                        && !(isContended && shares.borrows(party, bytes)));
    }

    /** In each round, every party gets its oldest claim that can be granted. */
    private void grantInTurn() {
        for (boolean again = true; again; ) {
            again = false;
            isContended = false;
            for (Party party : inTurn()) {
                Optional<Lease> next = first(party, bytes -> mayTake(party, bytes));
                next.ifPresent(lease -> grant(party, lease));
                again |= next.isPresent();
                isContended |= next.isEmpty()
                        && first(party, bytes -> shares.isWithinOwn(party, bytes))
                                .isPresent();
            }
        }
    }

    private List<Party> inTurn() {
        return waiting.isEmpty()
                ? List.of()
                : waiting.stream().sorted(Party.NEXT_IN_TURN).toList();
    }

    private static Optional<Lease> first(Party party, LongPredicate bytes) {
        return party.queue.stream()
                .filter(lease -> bytes.test(requireNonNull(lease.claim).bytes()))
                .findFirst();
    }

    private void grant(Party party, Lease lease) {
        Lease.Claim claim = requireNonNull(lease.claim);
        dequeue(party, lease, claim);
        party.lastTurn = ++turn;
        party.tenant.lastTurn = turn;
        set(lease, claim.bytes());
        callbacks.execute(claim.granted()::success);
    }

    private void refuse(Lease.Claim claim, String cause) {
        refusals.increment();
        Problem refusal = Problem.tooManyRequests("this call needs more memory than is left of its share, and " + cause
                + "; a simulation may have " + (shares.ofParty() >> 20) + " MiB in flight, besides its largest call");
        callbacks.execute(() -> claim.granted().error(refusal));
    }

    /** Bytes that were counted without a wait may have taken the lease's party, or everybody, too far. */
    private void enforce(Lease grown) {
        if (grown.bytes > 0) {
            Party party = partyOf(grown);
            revokeWhile(() -> shares.isFarOver(party), slow -> slow.payer.equals(grown.payer));
            revokeWhile(() -> held > shares.capacity(), slow -> !shares.isTiny(partyOf(slow), 0));
        }
    }

    /** Slow clients lose first. Of those, or of the rest, the slowest of the heaviest party of the heaviest tenant does. */
    private void revokeWhile(BooleanSupplier isNeeded, Predicate<Lease> mayLose) {
        while (isNeeded.getAsBoolean()) {
            long now = clock.getAsLong();
            Lease loser = awaitingClients.stream()
                    .filter(mayLose)
                    .max(Comparator.<Lease, Boolean>comparing(slow -> now - slow.dueNanos >= 0)
                            .thenComparing(this::partyOf, Party.BY_WEIGHT)
                            .thenComparingLong(slow -> -slow.dueNanos))
                    .orElse(null);
            if (loser == null) {
                return;
            }
            revocations.increment();
            LOG.debug("{} loses {} bytes, of {} in flight", loser.payer, loser.bytes, held);
            empty(loser);
            callbacks.execute(requireNonNull(loser.onRevoked));
        }
    }

    private void dropSpares() {
        while (spare > Math.max(0, shares.spareRoom(held))) {
            Lease largest = Collections.max(spares.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            forgetSpare(largest);
            callbacks.execute(requireNonNull(largest.onRevoked));
        }
    }

    private void forgetSpare(Lease lease) {
        Long bytes = spares.remove(lease);
        spare -= bytes == null ? 0 : bytes;
    }

    private void giveBack(Lease lease) {
        if (lease.claim != null || lease.bytes > 0) {
            empty(lease);
            grantInTurn();
        }
    }

    private void empty(Lease lease) {
        if (lease.claim != null) {
            dequeue(partyOf(lease), lease, lease.claim);
        }
        set(lease, 0);
    }

    private void dequeue(Party party, Lease lease, Lease.Claim claim) {
        lease.claim = null;
        party.queue.remove(lease);
        countWaiting(party, claim, -1);
        if (party.queue.isEmpty()) {
            waiting.remove(party);
        }
    }

    private void countWaiting(Party party, Lease.Claim claim, int change) {
        if (claim.isCall()) {
            party.waitingCalls += change;
            waitingCalls += change;
        }
    }

    private void set(Lease lease, long bytes) {
        Party party = partyOf(lease);
        party.replace(lease.bytes, bytes);
        held += bytes - lease.bytes;
        lease.dueNanos = lease.bytes == 0 ? GRACE_NANOS : lease.dueNanos;
        lease.bytes = bytes;
        if (bytes == 0) {
            awaitingClients.remove(lease);
        }
        if (party.isIdle()) {
            parties.remove(lease.payer);
            if (--party.tenant.parties == 0) {
                tenants.remove(lease.payer.tenant());
            }
        }
        dropSpares();
    }

    private Party partyOf(Lease lease) {
        return parties.computeIfAbsent(lease.payer, payer -> {
            Party.Tenant tenant = tenants.computeIfAbsent(payer.tenant(), name -> new Party.Tenant());
            tenant.parties++;
            return new Party(tenant);
        });
    }
}
