package dev.kubesim.service.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.testing.TestService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** A heap that really fills is in {@code tools/resilience}. */
final class RoomTest {
    @Test
    void structureCostsFarMoreThanTheSameCharactersInAString() throws IOException {
        String nested = "[],".repeat(1000);

        assertThat(Footprint.measure(gzip(nested), Long.MAX_VALUE)).isEqualTo(1000 * (3 * 3 + 112 + 32));
        assertThat(Footprint.measure(gzip("\"\\\"" + nested + "\""), Long.MAX_VALUE))
                .isEqualTo(3004 * 3);
    }

    @Test
    void theEnginesOwnStatesAreFollowedThroughTheirBytesAndStrings() throws IOException {
        Simulation simulation = Simulation.start(Settings.withSeed(1));
        long empty = Footprint.measure(simulation.snapshotBytes(), Long.MAX_VALUE);

        simulation.execute("""
                head -c 300000 /dev/urandom > noise; head -c 150000 noise | base64 -w0 > text
                kubectl create configmap large --from-file=text --from-literal=wide=αβγ; rm text""");

        // Read as items, these 500,000 bytes would count ten times as much.
        assertThat(Footprint.measure(simulation.snapshotBytes(), Long.MAX_VALUE) - empty)
                .isBetween(3 * 500_000L, 4 * 500_000L);
        assertThat(Footprint.measure(gzipOfEmptyPackedArrays(), Long.MAX_VALUE)).isEqualTo(1000 * (3 + 112));
    }

    private static byte[] gzipOfEmptyPackedArrays() throws IOException {
        return gzip("{\"format\":2}" + "\r".repeat(1000));
    }

    @Test
    void aGuessGoesByTheUnpackedSize() throws IOException {
        assertThat(Footprint.guess(Bytes.copyOf(gzip("x".repeat(70_000))))).isEqualTo(6 * 70_000);
        assertThat(Footprint.guess(Bytes.EMPTY)).isZero();
    }

    @Test
    void aStateThatWouldTakeHalfTheHeapIsRefusedUnread() throws IOException {
        byte[] member = gzip("[".repeat(1 << 20));
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        for (long mebibytes = 0; mebibytes << 20 < Heap.MAX_BYTES; mebibytes += 96) {
            bomb.write(member);
        }

        assertThatThrownBy(() -> TestService.bean(Room.class).restoreForeign(Bytes.copyOf(bomb.toByteArray())))
                .isInstanceOfSatisfying(
                        Problem.class, refusal -> assertThat(refusal.status()).isEqualTo(413));
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
