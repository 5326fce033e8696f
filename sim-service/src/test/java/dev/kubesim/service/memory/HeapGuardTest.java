package dev.kubesim.service.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.testing.TestService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** A heap that really fills is in {@code tools/resilience}. */
final class HeapGuardTest {
    @Test
    void aStateThatWouldTakeHalfTheHeapIsRefusedUnread() throws IOException {
        byte[] member = gzip("[".repeat(1 << 20));
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        for (long mebibytes = 0; mebibytes << 20 < Heap.MAX_BYTES; mebibytes += 96) {
            bomb.write(member);
        }

        assertThatThrownBy(() -> TestService.bean(HeapGuard.class).restoreForeign(Bytes.copyOf(bomb.toByteArray())))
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
