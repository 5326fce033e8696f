package dev.kubesim.service.sharding;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LocalHosting;
import dev.kubesim.service.hosting.Reloaded;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;

/** Each end of a call between replicas, while the test plays the other end and loses frames. */
final class LostFramesTest {
    private static final ActorSystem SYSTEM = ActorSystem.create("lost-frames");
    private static final Duration LONG = Duration.ofHours(1);

    private final BlockingQueue<Frame> heard = new LinkedBlockingQueue<>();
    private final ActorRef otherEnd = SYSTEM.actorOf(Props.create(Listener.class, () -> new Listener(heard)));
    private final UUID call = UUID.randomUUID();

    private static final class Listener extends AbstractActor {
        private final BlockingQueue<Frame> heard;

        Listener(BlockingQueue<Frame> heard) {
            this.heard = heard;
        }

        @Override
        public Receive createReceive() {
            return receiveBuilder().match(Frame.class, heard::add).build();
        }
    }

    @AfterAll
    static void stop() {
        SYSTEM.terminate();
    }

    @Test
    void aCallerIsNeverGivenAnAnswerWithAPieceMissing() throws InterruptedException {
        ActorRef switchboard = switchboard(LONG);
        CompletableFuture<byte[]> answer = place(switchboard);
        List<Frame> pieces = Frame.split(Frame.Kind.ANSWER, 1, call, new byte[2 * Frame.PIECE_BYTES]);

        switchboard.tell(pieces.get(0), otherEnd);
        switchboard.tell(pieces.get(2), otherEnd);

        assertGivenUp(answer);
    }

    @Test
    void aCallThatItsKeeperDoesNotKnowEndsAndIsNotSentAgain() throws InterruptedException {
        ActorRef switchboard = switchboard(LONG);
        CompletableFuture<byte[]> answer = place(switchboard);

        switchboard.tell(Frame.signal(Frame.Kind.LOST, 1, call), otherEnd);

        assertGivenUp(answer);
    }

    @Test
    void aCallWhoseKeeperIsSilentEnds() throws InterruptedException {
        assertGivenUp(place(switchboard(Duration.ZERO)));
    }

    @Test
    void aKeeperPerformsNoCallWithAPieceMissingAndNoneOnceItIsOutOfTheCluster() throws InterruptedException {
        TestLab lab = TestLab.create();
        Input<?> write = new Input.WriteFile(Actor.ADMIN, "big", Bytes.copyOf(new byte[Frame.PIECE_BYTES]));
        List<Frame> pieces = Frame.split(
                Frame.Kind.CALL, 1, call, Operation.ASK.encode(TestService.keyOf(lab), new Call.Apply<>(write)));

        keeper(true, LONG).tell(Iterables.getLast(pieces), otherEnd);
        assertThat(next().kind()).isEqualTo(Frame.Kind.LOST);
        ActorRef expelled = keeper(false, LONG);
        for (Frame piece : pieces) {
            expelled.tell(piece, otherEnd);
            assertThat(next().kind()).isEqualTo(Frame.Kind.LOST);
        }

        lab.client().get(lab.path("/files?path=big")).expect(404);
    }

    @Test
    void aKeeperLetsGoOfTheCallsOfAReplicaThatHasDied() throws InterruptedException {
        ActorRef keeper = keeper(true, Duration.ofMillis(10));
        keeper.tell(
                Frame.split(Frame.Kind.CALL, 1, call, new byte[Frame.PIECE_BYTES])
                        .get(0),
                otherEnd);

        // Nothing is heard for longer than its patience, and then it is asked.
        SYSTEM.scheduler()
                .scheduleOnce(
                        Duration.ofMillis(100),
                        () -> {
                            keeper.tell(Keeper.Signal.TICK, otherEnd);
                            keeper.tell(Frame.signal(Frame.Kind.WAITING, 1, call), otherEnd);
                        },
                        SYSTEM.dispatcher());

        assertThat(next().kind()).isEqualTo(Frame.Kind.LOST);
    }

    @ParameterizedTest
    @EnumSource(names = {"HIBERNATE", "FORGET"})
    void anotherReplicaCanHaveASimulationUnloaded(Operation operation) throws InterruptedException {
        TestLab lab = TestLab.create();

        keeper(true, LONG)
                .tell(
                        Frame.split(Frame.Kind.CALL, 1, call, operation.encode(TestService.keyOf(lab)))
                                .get(0),
                        otherEnd);

        assertThat(Outcomes.decode(next().piece().toArray()).blockOptional()).isEmpty();
        assertThat(lab.get("").string("state")).isEqualTo("hibernated");
    }

    private ActorRef switchboard(Duration patience) {
        return SYSTEM.actorOf(Props.create(Switchboard.class, () -> new Switchboard(otherEnd, patience)));
    }

    private static ActorRef keeper(boolean isMember, Duration patience) {
        LocalHosting hosting = TestService.bean(LocalHosting.class);
        return SYSTEM.actorOf(Props.create(Keeper.class, () -> new Keeper(hosting, () -> isMember, patience)));
    }

    private CompletableFuture<byte[]> place(ActorRef switchboard) throws InterruptedException {
        List<Frame> pieces = Frame.split(Frame.Kind.CALL, 1, call, new byte[1]);
        CompletableFuture<byte[]> answer = Mono.<byte[]>create(
                        sink -> switchboard.tell(new Switchboard.Place(1, call, pieces, sink), otherEnd))
                .toFuture();
        assertThat(next()).isEqualTo(pieces.get(0));
        return answer;
    }

    private void assertGivenUp(CompletableFuture<byte[]> answer) throws InterruptedException {
        assertThatThrownBy(() -> answer.orTimeout(45, TimeUnit.SECONDS).join())
                .cause()
                .matches(Reloaded::isMove);
        Frame frame = next();
        while (frame.kind() == Frame.Kind.WAITING) {
            frame = next();
        }
        assertThat(frame.kind()).isEqualTo(Frame.Kind.CANCELLED);
    }

    private Frame next() throws InterruptedException {
        return requireNonNull(heard.poll(45, TimeUnit.SECONDS), "no frame came");
    }
}
