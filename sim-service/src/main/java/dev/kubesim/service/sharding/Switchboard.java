package dev.kubesim.service.sharding;

import dev.kubesim.service.hosting.Reloaded;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;
import reactor.core.publisher.MonoSink;

/**
 * Sends this replica's calls to their keepers and collects the answers. A call may rightly wait for long, so it has no
 * deadline: its keeper is asked every second or two whether it still has it. No call is ever sent twice.
 */
final class Switchboard extends AbstractActorWithTimers {
    private static final Duration INQUIRY_INTERVAL = Duration.ofSeconds(1);

    record Place(int shard, UUID call, List<Frame> pieces, MonoSink<byte[]> answer) {}

    record Cancel(UUID call) {}

    private enum Signal {
        TICK
    }

    private static final class Line {
        final Pieces pieces = new Pieces();
        final int shard;
        final MonoSink<byte[]> answer;
        long heardNanos = System.nanoTime();

        Line(Place place) {
            shard = place.shard();
            answer = place.answer();
        }
    }

    private final Map<UUID, Line> lines = new LinkedHashMap<>();
    private final ActorRef region;
    private final Duration patience;

    Switchboard(ActorRef region, Duration patience) {
        this.region = region;
        this.patience = patience;
    }

    @Override
    public void preStart() {
        getTimers().startTimerWithFixedDelay(Signal.TICK, Signal.TICK, INQUIRY_INTERVAL);
    }

    @Override
    public Receive createReceive() {
        return receiveBuilder()
                .match(Place.class, this::place)
                .match(Cancel.class, cancel -> hangUp(cancel.call()))
                .match(Frame.class, this::receive)
                .matchEquals(Signal.TICK, tick -> Map.copyOf(lines).forEach(this::inquire))
                .build();
    }

    private void place(Place place) {
        lines.put(place.call(), new Line(place));
        place.pieces().forEach(piece -> region.tell(piece, getSelf()));
    }

    private void receive(Frame frame) {
        Line line = lines.get(frame.call());
        if (line == null) {
            return;
        }
        line.heardNanos = System.nanoTime();
        boolean isAnswer = frame.kind() == Frame.Kind.ANSWER;
        if (frame.kind() == Frame.Kind.LOST || (isAnswer && !line.pieces.add(frame))) {
            giveUp(frame.call(), line);
        } else if (isAnswer && frame.isLast()) {
            lines.remove(frame.call());
            line.answer.success(line.pieces.take());
        }
    }

    private void inquire(UUID call, Line line) {
        long silentNanos = System.nanoTime() - line.heardNanos;
        if (silentNanos > patience.toNanos()) {
            giveUp(call, line);
        } else if (silentNanos > INQUIRY_INTERVAL.toNanos()) {
            region.tell(Frame.signal(Frame.Kind.WAITING, line.shard, call), getSelf());
        }
    }

    private void giveUp(UUID call, Line line) {
        hangUp(call);
        line.answer.error(Reloaded.moved());
    }

    private void hangUp(UUID call) {
        Line line = lines.remove(call);
        if (line != null) {
            region.tell(Frame.signal(Frame.Kind.CANCELLED, line.shard, call), getSelf());
        }
    }
}
