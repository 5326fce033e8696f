package dev.kubesim.engine.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

final class FootprintTest {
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
        long empty = Footprint.measure(simulation.snapshot(), Long.MAX_VALUE);

        simulation.execute("""
                head -c 300000 /dev/urandom > noise; head -c 150000 noise | base64 -w0 > text
                kubectl create configmap large --from-file=text --from-literal=wide=αβγ; rm text""");

        // The 500,000 bytes count once, and the longest string twice more. Read as items, they would count thirtyfold.
        assertThat(Footprint.measure(simulation.snapshot(), Long.MAX_VALUE) - empty)
                .isBetween(500_000L + 2 * 300_000, 550_000L + 2 * 300_000);
        assertThat(Footprint.measure(gzipOfEmptyPackedArrays(), Long.MAX_VALUE)).isEqualTo(1000 * (1 + 112));
    }

    private static Bytes gzipOfEmptyPackedArrays() throws IOException {
        return gzip("{\"format\":2}" + "\r".repeat(1000));
    }

    @Test
    void aGuessGoesByTheUnpackedSize() throws IOException {
        assertThat(Footprint.guess(gzip("x".repeat(70_000)))).isEqualTo(6 * 70_000);
        assertThat(Footprint.guess(Bytes.EMPTY)).isZero();
    }

    private static Bytes gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return Bytes.copyOf(packed.toByteArray());
    }
}
