package dev.kubesim.service.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.OnBothDatabases;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** However events fall into batches, the history reads as one list. */
@OnBothDatabases
final class EventStoreTest {
    private static final int TIMELINE = 7;
    private static final long FIRST_ID = 1000;

    private final EventStore store = TestService.bean(EventStore.class);
    private final SimulationKey key = TestService.keyOf(TestLab.create());
    private final Random random = new Random(1);

    @Test
    void everyFilterAndPageGivesWhatAPlainListWould() {
        List<StoredEvent> all = storeRandomEvents(2000);

        for (int trial = 0; trial < 100; trial++) {
            EventStore.Filter filter = new EventStore.Filter(
                    random.nextBoolean() ? List.of() : List.of(EventType.CHAOS, pickType()),
                    random.nextBoolean() ? List.of() : List.of("pod"),
                    null,
                    random.nextBoolean() ? null : pickName(),
                    random.nextBoolean() ? null : (long) random.nextInt(1000),
                    random.nextBoolean() ? null : (long) random.nextInt(1000));
            long after = FIRST_ID - 1 + random.nextInt(all.size());
            int limit = 1 + random.nextInt(random.nextBoolean() ? 5 : 500);

            assertThat(store.list(key, filter, after, limit))
                    .as("%s after %d", filter, after)
                    .isEqualTo(all.stream()
                            .filter(stored -> stored.id() > after && filter.passes(stored.event()))
                            .limit(limit)
                            .toList());
        }
    }

    @Test
    void anEventIsFoundByItsIdAndOnlyByIt() {
        List<StoredEvent> all = storeRandomEvents(300);

        all.forEach(stored -> assertThat(store.find(key, stored.id())).contains(stored));
        assertThat(store.find(key, FIRST_ID - 1)).isEmpty();
        assertThat(store.find(key, FIRST_ID + all.size())).isEmpty();
        assertThat(store.lastMoment(key, TIMELINE)).contains(all.get(299).moment());
    }

    private List<StoredEvent> storeRandomEvents(int count) {
        List<StoredEvent> all =
                IntStream.range(0, count).mapToObj(this::randomEvent).toList();
        for (int from = 0; from < count; ) {
            int to = Math.min(count, from + 1 + random.nextInt(random.nextInt(20) == 0 ? 450 : 4));
            EventBatch.pack(all.subList(from, to)).forEach(batch -> store.insert(key, batch));
            from = to;
        }
        return all;
    }

    private StoredEvent randomEvent(int index) {
        ObjectRef object =
                random.nextInt(4) == 0 ? null : new ObjectRef(random.nextBoolean() ? "Pod" : "Node", "", pickName());
        String message = "lines\r\n\u2028\u0085 and \0 in " + "grüß dich ".repeat(random.nextInt(50) == 0 ? 30_000 : 1);
        return new StoredEvent(
                FIRST_ID + index,
                TIMELINE,
                random.nextLong(),
                new SimulationEvent(index / 3, index / 2, pickType(), object, message, JsonObject.of("index", index)));
    }

    private EventType pickType() {
        return EventType.values()[random.nextInt(EventType.values().length)];
    }

    private String pickName() {
        return "na\0me\n" + random.nextInt(3);
    }
}
