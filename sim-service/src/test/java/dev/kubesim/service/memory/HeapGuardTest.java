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
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** A heap that really fills is in {@code tools/resilience}. */
final class HeapGuardTest {
    private static final long LAB_BYTES = Heap.MAX_BYTES / 100;

    /** A heap of equal heap. What one held stays garbage until the next collection. */
    private static final class ModelHeap implements Evictor {
        final HeapGuard guard = new HeapGuard(this, () -> this.spareBytes, this::collect);
        int live;
        int collections;
        long spareBytes;
        long garbageBytes;

        ModelHeap(int live, long spareBytes) {
            this.live = live;
            this.spareBytes = spareBytes;
        }

        @Override
        public int size() {
            return live;
        }

        /** None of their last checkpoints can be stored, which frees their memory all the same. */
        @Override
        public List<CompletableFuture<?>> evict(int count) {
            int leaving = Math.min(count, live);
            live -= leaving;
            garbageBytes += leaving * LAB_BYTES;
            return Collections.nCopies(leaving, CompletableFuture.failedFuture(Problem.unavailable("no database")));
        }

        long collect() {
            collections++;
            spareBytes += garbageBytes;
            garbageBytes = 0;
            return spareBytes;
        }
    }

    @Test
    void aShortHeapLosesSomeLabsInFewCollections() {
        ModelHeap heap = new ModelHeap(80, -5 * LAB_BYTES);

        heap.guard.keep();

        assertThat(heap.spareBytes).isGreaterThanOrEqualTo(Heap.MAX_BYTES / 10);
        assertThat(heap.live).isBetween(40, 65);
        assertThat(heap.guard.isShort()).isFalse();
        assertThat(heap.collections).isLessThanOrEqualTo(3);
    }

    @Test
    void garbageCostsNoLab() {
        ModelHeap heap = new ModelHeap(40, -1);
        heap.garbageBytes = 40 * LAB_BYTES;

        heap.guard.keep();
        heap.guard.keep();

        assertThat(heap.live).isEqualTo(40);
        assertThat(heap.collections).isOne();
    }

    @Test
    void aHeapThatStaysShortWithNoLabLeftIsNotCollectedAgainAndAgain() {
        ModelHeap heap = new ModelHeap(3, -20 * LAB_BYTES);
        heap.guard.keep();
        int collections = heap.collections;

        heap.guard.free(0);

        assertThat(heap.live).isZero();
        assertThat(heap.collections).isEqualTo(collections);
    }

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
