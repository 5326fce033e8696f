package dev.kubesim.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

final class KernelTest {
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    sealed interface Wakeup {
        @JsonTypeName("ring")
        record Ring(ObjectKey key, int attempt) implements Wakeup {
            boolean isFirst() {
                return attempt == 0;
            }
        }

        @JsonTypeName("tick")
        record Tick() implements Wakeup {}
    }

    static final class Memory {
        private final SortedMap<ObjectKey, JsonObject> objects = new TreeMap<>();
        private final Set<String> seen = new LinkedHashSet<>();
        private final List<Wakeup> fired = new ArrayList<>();
        private final Deque<Pod> pods = new ArrayDeque<>();
        private final List<Double> rates = new ArrayList<>();
        private final List<Long> counts = new ArrayList<>();
        private Bytes content = Bytes.EMPTY;
    }

    record Parts(Kernel kernel, Memory memory, Timers<Wakeup> timers) {
        static Parts on(Kernel kernel) {
            Memory memory = kernel.state("memory", Memory.class, Memory::new);
            Parts parts = new Parts(kernel, memory, kernel.timers("bell", Wakeup.class, memory.fired::add));
            kernel.finishWiring();
            return parts;
        }

        Parts restored() {
            return on(Kernel.restore(kernel.snapshot()));
        }
    }

    private static final ObjectKey KEY = new ObjectKey("shop", "web");
    private final Parts parts = Parts.on(Kernel.start(Settings.withSeed(1)));

    @Test
    void timersDueTogetherFireInTheOrderTheyWereSetEvenAfterARestore() {
        parts.timers.setAfter(new Wakeup.Ring(KEY, 2), 5);
        parts.timers.setAfter(new Wakeup.Tick(), 5);
        parts.timers.setNoLaterThan(new Wakeup.Ring(KEY, 2), parts.kernel.now() + 9);
        Parts copy = parts.restored();
        copy.timers.setAfter(new Wakeup.Ring(KEY, 0), 5);
        while (copy.kernel.timeline().nextDueMillis() < Long.MAX_VALUE) {
            copy.kernel.timeline().fireNext();
        }
        assertThat(copy.memory.fired)
                .containsExactly(new Wakeup.Ring(KEY, 2), new Wakeup.Tick(), new Wakeup.Ring(KEY, 0));
    }

    @Test
    void aRestoreKeepsValuesOrderSharingAndTheDigest() {
        String spec = "{\"spec\":{\"note\":\"#1\",\"ratio\":0.5,\"none\":null,\"list\":[\"##\",true]}}";
        parts.memory.objects.put(KEY, JsonText.parse(spec).asObject());
        parts.memory.pods.add(new Pod(JsonText.parse(spec).asObject().with("kind", "Pod")));
        parts.memory.seen.addAll(List.of("z", "a", "m"));
        parts.memory.fired.add(new Wakeup.Ring(KEY, 1));
        parts.memory.content = Bytes.utf8("Zürich");
        parts.kernel.random("names").nextLong();

        Parts copy = parts.restored();

        assertThat(copy.memory.objects).isEqualTo(parts.memory.objects);
        assertThat(copy.memory.pods.getFirst().spec())
                .isSameAs(copy.memory.objects.get(KEY).object("spec"));
        assertThat(copy.memory.seen).containsExactly("z", "a", "m");
        assertThat(copy.memory.content.text()).isEqualTo("Zürich");
        assertThat(copy.kernel.digest()).isEqualTo(parts.kernel.digest());
        assertThat(copy.kernel.random("names").nextLong())
                .isEqualTo(parts.kernel.random("names").nextLong());
    }

    @Test
    void aDamagedOrUnknownSnapshotIsRefused() {
        byte[] snapshot = parts.kernel.snapshot().toArray();
        assertThatThrownBy(() -> Kernel.restore(Bytes.copyOf(snapshot)).finishWiring())
                .hasMessageContaining("does not know: [memory]");
        snapshot[snapshot.length - 6] ^= 1;
        assertThatThrownBy(() -> Kernel.restore(Bytes.copyOf(snapshot)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("damaged");
    }

    @Test
    void aSnapshotAndAForkKeepEveryCharacterAndNumber() {
        fill();
        for (Parts copy : List.of(parts.restored(), Parts.on(parts.kernel.fork()))) {
            assertThat(copy.memory)
                    .usingRecursiveComparison()
                    .withEqualsForType(JsonObject::equals, JsonObject.class)
                    .isEqualTo(parts.memory);
            copy.memory.seen.clear();
            assertThat(parts.memory.seen).hasSize(4);
        }
    }

    @Test
    void aSnapshotWithAnyByteChangedIsReadOrRefused() throws IOException {
        fill();
        parts.memory.seen.clear();
        byte[] packed = new GZIPInputStream(parts.kernel.snapshot().stream()).readAllBytes();
        Random random = new Random(1);
        int refused = 0;
        for (int index = 0; index < 4 * packed.length; index++) {
            byte[] changed = packed.clone();
            changed[index / 4] ^= (byte) (1 + random.nextInt(255));
            try {
                Parts.on(Kernel.restore(Bytes.copyOf(zipped(changed))));
            } catch (BadInputException refusal) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(packed.length);
    }

    @Test
    void aFewBytesThatStandForAVastTreeAreRefused() throws IOException {
        byte[] snapshot = formatTwo(out -> {
            out.tag(PackedTag.END_OBJECT);
            writeDoublings(40, out);
        });

        assertThatThrownBy(() -> Kernel.restoreWithin(Bytes.copyOf(snapshot), 1 << 20))
                .hasMessageContaining("too large");
    }

    /** The first releases packed it so, and refused to read what they had written. */
    @Test
    void aSnapshotOfFormatTwoThatUnpacksToMoreThan256MebibytesIsRead() throws IOException {
        byte[] file = new byte[1 << 20];
        byte[] snapshot = formatTwo(out -> {
            out.string(PackedTag.NAME, "files");
            out.tag(PackedTag.START_ARRAY);
            for (int count = 0; count < 260; count++) {
                out.bytes(file);
            }
            out.tag(PackedTag.END_ARRAY);
            out.tag(PackedTag.END_OBJECT);
            out.tag(PackedTag.ARRAY, 0);
        });

        assertThat(Snapshots.inspect(snapshot, Versions.ENGINE).find("section/files/*"))
                .hasSize(260);
        assertThatThrownBy(() -> Kernel.restoreWithin(Bytes.copyOf(snapshot), 256 << 20))
                .hasMessageContaining("limit of 256 MiB");
    }

    @Test
    void aStrangersTimerOfFormatTwoIsNotSpeltOutPastTheLimit() throws IOException {
        byte[] snapshot = formatTwo(out -> {
            out.string(PackedTag.NAME, "timeline");
            new PackedTokens.Writer(out).write(StateCodec.tokensOf(Map.of("pending", List.of(Map.of("wakeup", 23)))));
            out.tag(PackedTag.END_OBJECT);
            writeDoublings(24, out);
        });

        assertThatThrownBy(() -> Kernel.restoreWithin(Bytes.copyOf(snapshot), 16 << 20))
                .hasMessageContaining("limit of 16 MiB");
    }

    private interface Contents {
        void write(PackedOutput out) throws IOException;
    }

    private static byte[] formatTwo(Contents contents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zipped = Gzip.compressing(bytes)) {
            PackedOutput out = new PackedOutput(zipped);
            out.raw(SnapshotFormat.NUMBERED_TREES.header());
            contents.write(out);
            out.flush();
        }
        return bytes.toByteArray();
    }

    /** Trees of which each holds the one before it twice. */
    private static void writeDoublings(int count, PackedOutput out) throws IOException {
        out.tag(PackedTag.ARRAY, count);
        out.tag(PackedTag.ARRAY, 0);
        for (int earlier = 0; earlier < count - 1; earlier++) {
            out.tag(PackedTag.ARRAY, 2);
            out.tag(PackedTag.REPEAT, earlier);
            out.tag(PackedTag.REPEAT, earlier);
        }
    }

    private void fill() {
        parts.memory.seen.addAll(List.of("", "Zürich", "half a pair: \ud83d, and 東京", "x".repeat(100_000)));
        parts.memory.rates.addAll(List.of(0.0, -0.0, 0.1, 1e300, Double.POSITIVE_INFINITY));
        parts.memory.counts.addAll(List.of(0L, -1L, 1L << 31, Long.MIN_VALUE, Long.MAX_VALUE));
        parts.memory.objects.put(
                KEY,
                JsonText.parse("{\"é\":[-7,2.5,{},[],{\"a\":false}],\"b\":{\"a\":null}}")
                        .asObject());
        parts.memory.fired.add(new Wakeup.Ring(KEY, 1));
        parts.memory.content = Bytes.utf8("Zürich");
        parts.timers.setAfter(new Wakeup.Tick(), 5);
    }

    private static byte[] zipped(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }
}
