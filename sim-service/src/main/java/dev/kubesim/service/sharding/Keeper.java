package dev.kubesim.service.sharding;

import static java.util.Objects.requireNonNull;

import dev.kubesim.service.hosting.LocalHosting;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.PoisonPill;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;

/** Serves one shard's calls from this replica's hosting, and stores its simulations before the shard moves on. */
final class Keeper extends AbstractActorWithTimers {
    enum Signal {
        TICK,
        HAND_OVER
    }

    private record Finished(UUID call, ActorRef caller, List<Frame> answer) {}

    private static final class Job {
        final Pieces pieces = new Pieces();
        final Disposable.Swap work = Disposables.swap();
        long heardNanos = System.nanoTime();
    }

    private final Map<UUID, Job> jobs = new LinkedHashMap<>();
    private final LocalHosting hosting;
    private final BooleanSupplier isMember;
    private final Duration patience;

    Keeper(LocalHosting hosting, BooleanSupplier isMember, Duration patience) {
        this.hosting = hosting;
        this.isMember = isMember;
        this.patience = patience;
    }

    @Override
    public void preStart() {
        getTimers().startTimerWithFixedDelay(Signal.TICK, Signal.TICK, patience);
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(Frame.class, this::receive)
                .match(Finished.class, this::answer)
                .matchEquals(Signal.TICK, tick -> dropAbandoned())
                .matchEquals(Signal.HAND_OVER, signal -> handOver())
                .build();
    }

    @Override
    public void postStop() {
        jobs.values().forEach(job -> job.work.dispose());
    }

    private void receive(Frame frame) {
        Job job = jobs.get(frame.call());
        if (frame.kind() == Frame.Kind.CANCELLED) {
            drop(frame.call());
        } else if (frame.kind() == Frame.Kind.CALL && isMember.getAsBoolean()) {
            collect(frame);
        } else if (job != null) {
            job.heardNanos = System.nanoTime();
            getSender().tell(frame.reply(Frame.Kind.WORKING), getSelf());
        } else {
            getSender().tell(frame.reply(Frame.Kind.LOST), getSelf());
        }
    }

    private void collect(Frame frame) {
        Job job = jobs.computeIfAbsent(frame.call(), call -> new Job());
        ActorRef caller = getSender();
        ActorRef self = getSelf();
        if (!job.pieces.add(frame)) {
            drop(frame.call());
            caller.tell(frame.reply(Frame.Kind.LOST), self);
        } else if (frame.isLast()) {
            job.work.update(Outcomes.encode(Mono.defer(() -> Operation.perform(job.pieces.take(), hosting)))
                    .map(outcome -> Frame.split(Frame.Kind.ANSWER, frame.shard(), frame.call(), outcome))
                    .subscribe(answer -> self.tell(new Finished(frame.call(), caller, answer), self)));
        }
    }

    private void answer(Finished finished) {
        jobs.remove(finished.call());
        finished.answer().forEach(piece -> finished.caller().tell(piece, getSelf()));
    }

    private void drop(UUID call) {
        Job job = jobs.remove(call);
        if (job != null) {
            job.work.dispose();
        }
    }

    /** A replica that dies cancels nothing. */
    private void dropAbandoned() {
        long now = System.nanoTime();
        List.copyOf(jobs.keySet()).stream()
                .filter(call -> now - requireNonNull(jobs.get(call)).heardNanos > patience.toNanos())
                .forEach(this::drop);
    }

    /** Pekko holds back the shard's new calls until this actor has stopped. */
    private void handOver() {
        ActorRef self = getSelf();
        int shard = Integer.parseInt(self.path().name());
        hosting.release(key -> Shards.of(key) == shard)
                .doFinally(ended -> self.tell(PoisonPill.getInstance(), self))
                .subscribe();
    }
}
