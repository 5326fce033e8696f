package dev.kubesim.engine.apiserver.client;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.registry.Registry;
import dev.kubesim.engine.apiserver.store.Index;
import dev.kubesim.engine.apiserver.store.ObjectStore;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Turns what components report into Events, with client-go's correlation: a repeat raises a count, a tenth message
 * with one reason is combined with the later ones, and after a burst of 25 only one in five minutes gets through.
 *
 * <p>The Events in the store are its memory. It keeps state only for a source that has used up its burst.
 */
public final class EventRecorder {
    private static final String COMBINED = "(combined from similar events): ";
    private static final int MAX_DISTINCT_MESSAGES = 9;
    private static final long SIMILARITY_MILLIS = 600_000;
    private static final int BURST = 25;
    private static final long REFILL_MILLIS = 300_000;
    private static final int MAX_NAME_PREFIX = 236;

    /** A token bucket, as the time at which it is full again, and the repeats held back meanwhile by Event name. */
    private static final class Throttle {
        long fullAtMillis;
        final SortedMap<String, Integer> heldBack = new TreeMap<>();
    }

    private record State(SortedMap<String, Throttle> throttles) {}

    private final Kernel kernel;
    private final ObjectStore store;
    private final State state;
    private final Timers<String> refills;

    public EventRecorder(Registry registry) {
        kernel = registry.kernel();
        store = registry.store();
        state = kernel.state("event-recorder", State.class, () -> new State(new TreeMap<>()));
        refills = kernel.timers("event-recorder", String.class, state.throttles()::remove);
    }

    void record(Api api, Occurrence occurrence) {
        List<JsonObject> stream = streamOf(occurrence);
        Optional<JsonObject> earlier =
                Iterables.tryFind(stream, occurrence::isRepeatOf).toJavaUtil();
        Occurrence shown = occurrence;
        if (earlier.isEmpty() && isOneOfMany(occurrence, stream)) {
            shown = occurrence.withMessage(COMBINED + occurrence.message());
            earlier = stream.stream()
                    .filter(event -> event.string("reason").equals(occurrence.reason())
                            && event.string("message").startsWith(COMBINED))
                    .findFirst();
        }
        int repeats = admit(occurrence, stream, earlier.map(event -> new Resource(event).name()));
        if (repeats > 0) {
            write(api, shown, earlier, repeats);
        }
    }

    /** The Events of its type that its source has written about its object. */
    List<JsonObject> streamOf(Occurrence occurrence) {
        List<JsonObject> stream = store.shelf(Kinds.EVENT)
                .lookUp(Index.INVOLVED_NAME, occurrence.about().name(), Function.identity());
        stream.removeIf(event -> !occurrence.isInSameStream(event));
        return stream;
    }

    /** Leaves out the correlation. */
    void writeNew(Api api, Occurrence occurrence) {
        write(api, occurrence, Optional.empty(), 1);
    }

    private boolean isOneOfMany(Occurrence occurrence, List<JsonObject> stream) {
        if (stream.size() < MAX_DISTINCT_MESSAGES) {
            return false;
        }
        List<JsonObject> similar = stream.stream()
                .filter(event -> event.string("reason").equals(occurrence.reason()))
                .toList();
        return similar.size() >= MAX_DISTINCT_MESSAGES
                && similar.stream()
                        .anyMatch(event -> event.time("lastTimestamp").orElse(0) >= kernel.now() - SIMILARITY_MILLIS);
    }

    /** How many occurrences to record now, counting those held back before; 0 to hold this one back too. */
    private int admit(Occurrence occurrence, List<JsonObject> stream, Optional<String> earlier) {
        long now = kernel.now();
        String name = occurrence.stream();
        Throttle throttle = state.throttles().get(name);
        if (throttle == null) {
            long recorded = 0;
            for (JsonObject event : stream) {
                recorded += event.integer("count");
            }
            if (recorded < BURST) {
                return 1;
            }
            long began = stream.stream()
                    .mapToLong(event -> event.time("firstTimestamp").orElse(now))
                    .min()
                    .orElse(now);
            throttle = new Throttle();
            throttle.fullAtMillis = Math.min(began, now) + BURST * REFILL_MILLIS;
            state.throttles().put(name, throttle);
        }
        SortedMap<String, Integer> heldBack = throttle.heldBack;
        boolean admitted = throttle.fullAtMillis - now <= (BURST - 1) * REFILL_MILLIS;
        if (admitted) {
            throttle.fullAtMillis = Math.max(throttle.fullAtMillis, now) + REFILL_MILLIS;
        }
        refills.setAt(name, throttle.fullAtMillis);
        if (!admitted) {
            earlier.ifPresent(event -> heldBack.merge(event, 1, Integer::sum));
            return 0;
        }
        int repeats = 1 + earlier.map(heldBack::remove).orElse(0);
        heldBack.keySet()
                .removeIf(event -> stream.stream()
                        .noneMatch(kept -> new Resource(kept).name().equals(event)));
        return repeats;
    }

    private void write(Api api, Occurrence occurrence, Optional<JsonObject> earlier, int repeats) {
        try {
            if (earlier.isEmpty()) {
                api.create(Kinds.EVENT, occurrence.toEvent(nameFor(occurrence.about()), kernel.now()));
                return;
            }
            JsonObject event = earlier.get();
            api.update(
                    Kinds.EVENT,
                    event.with("count", Ints.saturatedCast((long) event.integer("count") + repeats))
                            .with("message", occurrence.message())
                            .with("lastTimestamp", Timestamps.format(kernel.now())));
        } catch (ApiException refusal) {
            // Events are best effort: a namespace that is terminating, or a full quota, takes none.
        }
    }

    /** Kubernetes ends the name with the time in nanoseconds. Revisions stand in for those finer than our clock. */
    private String nameFor(KubeObject about) {
        boolean usable =
                about.name().length() <= MAX_NAME_PREFIX && about.name().indexOf(':') < 0;
        long nanos = kernel.now() * 1_000_000 + store.shelf(Kinds.EVENT).creations() % 1_000_000;
        return (usable ? about.name() : about.uid()) + "." + Long.toHexString(nanos);
    }
}
