package dev.kubesim.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class GzipTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8191, 8192, 8193, 300_000})
    void itAgreesWithTheJdksOwnStreamsBothWays(int size) throws IOException {
        byte[] plain = new byte[size];
        new Random(size).nextBytes(plain);
        Arrays.fill(plain, size / 2, size, (byte) 'x');
        ByteArrayOutputStream ours = new ByteArrayOutputStream();
        ByteArrayOutputStream theirs = new ByteArrayOutputStream();
        try (OutputStream first = Gzip.compressing(ours);
                OutputStream second = new GZIPOutputStream(theirs)) {
            first.write(plain);
            second.write(plain);
        }

        assertThat(new GZIPInputStream(new ByteArrayInputStream(ours.toByteArray())))
                .hasBinaryContent(plain);
        assertThat(Gzip.expanding(Bytes.copyOf(theirs.toByteArray()))).hasBinaryContent(plain);
    }
}
