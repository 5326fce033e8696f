package dev.kubesim.service.sharding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.insight.Focus;
import dev.kubesim.engine.insight.Search;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotFoundException;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Hosting;
import dev.kubesim.service.hosting.LocalHosting;
import dev.kubesim.service.hosting.Reloaded;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

final class WireTest {
    @Test
    void aLargeValueComesBackWholeFromItsFrames() {
        List<?> values = List.of(
                new Call.Apply<>(new Input.WriteFile(Actor.ADMIN, "big", Bytes.copyOf(new byte[1 << 20]))),
                List.of(JsonObject.of("name", "caf\u00e9")),
                new Focus("shop", Search.of("web crash"), 2000),
                Input.Done.DONE,
                7L);
        FrameSerializer serializer = new FrameSerializer();
        Pieces pieces = new Pieces();

        for (Frame frame : Frame.split(Frame.Kind.CALL, 3, UUID.randomUUID(), Wire.encode(values))) {
            Frame received = (Frame) serializer.fromBinary(serializer.toBinary(frame));
            assertThat(received).isEqualTo(frame);
            assertThat(pieces.add(received)).isTrue();
        }

        assertThat(Wire.decode(pieces.take())).isEqualTo(values);
    }

    @Test
    void aMissingPieceIsNoticed() {
        List<Frame> frames = Frame.split(Frame.Kind.CALL, 3, UUID.randomUUID(), new byte[Frame.PIECE_BYTES]);

        assertThat(new Pieces().add(frames.get(1))).isFalse();
    }

    @Test
    void onlyPlainDataTravels() {
        assertThatThrownBy(() -> Wire.encode(List.of(new StringBuilder())))
                .hasMessage("java.lang.StringBuilder cannot travel between replicas");
    }

    @Test
    void aRefusalKeepsWhatItsCallerTellsItBy() {
        ApiException gone = ApiException.of(410, "Expired", "too old", null);

        assertThatThrownBy(() -> afterTravelling(gone))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.status()).isEqualTo(gone.status()));
        assertThatThrownBy(() -> afterTravelling(new NotFoundException("no such edit")))
                .isInstanceOf(NotFoundException.class)
                .hasMessage("no such edit");
        assertThatThrownBy(() -> afterTravelling(Reloaded.moved())).matches(Reloaded::isMove);
        assertThatThrownBy(() -> afterTravelling(Problem.tooManyRequests("busy")))
                .isInstanceOfSatisfying(
                        Problem.class, refusal -> assertThat(refusal.status()).isEqualTo(429));
    }

    @Test
    void withoutSeedsThereIsNoCluster() {
        assertThat(TestService.bean(Hosting.class)).isInstanceOf(LocalHosting.class);
    }

    private static void afterTravelling(RuntimeException refusal) {
        Outcomes.encode(Mono.error(refusal)).flatMap(Outcomes::decode).block();
    }
}
