package dev.kubesim.engine.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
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
        byte[] snapshot = parts.kernel.snapshot();
        assertThatThrownBy(() -> Kernel.restore(snapshot).finishWiring())
                .hasMessageContaining("does not know: [memory]");
        snapshot[snapshot.length - 6] ^= 1;
        assertThatThrownBy(() -> Kernel.restore(snapshot))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("damaged");
    }
}
