package dev.kubesim.engine.apiserver.client;

import com.google.common.math.LongMath;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.apiserver.registry.Caller;
import dev.kubesim.engine.apiserver.store.ObjectStore;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.TimerSetting;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reports each Event, whoever wrote it, on the feed, and removes it once it has gone unchanged for its time to live. */
public final class EventLifecycle {
    /** Like etcd's shared leases, this lets Events that were written together expire together. */
    private static final long EXPIRY_GRAIN_MILLIS = 10_000;

    /** The rest follow at the same instant, so that no step is long. */
    private static final int MAX_EXPIRED_PER_STEP = 200;

    /** In order of expiry, since a write moves its Event to the end. */
    private record State(Map<ObjectKey, Long> expiryMillis) {}

    private enum Wakeup {
        EXPIRE
    }

    private final Kernel kernel;
    private final ObjectStore store;
    private final State state;
    private final Timers<Wakeup> timer;

    public EventLifecycle(Kernel kernel, ObjectStore store) {
        this.kernel = kernel;
        this.store = store;
        state = kernel.state("event-expiry", State.class, () -> new State(new LinkedHashMap<>()));
        timer = kernel.timers("event-expiry", Wakeup.class, wakeup -> expire());
    }

    /** Takes each change to an Event. */
    public void changed(Change change) {
        ObjectKey key = change.key();
        state.expiryMillis().remove(key);
        if (change.isDeletion()) {
            return;
        }
        long expiry = kernel.now() + kernel.settings().millis(TimerSetting.EVENT_TTL);
        state.expiryMillis().put(key, expiry);
        wakeAfter(expiry);
        if (change.changed(event -> event.without("metadata"))) {
            report(change.latest());
        }
    }

    private void report(JsonObject event) {
        JsonObject involved = event.object("involvedObject");
        JsonObject data = JsonObject.of(
                        "type",
                        event.string("type"),
                        "reason",
                        event.string("reason"),
                        "component",
                        event.object("source").string("component", event.string("reportingComponent")),
                        "count",
                        event.object("series").integer("count", event.integer("count", 1)))
                .withUnlessEmpty("host", event.object("source").get("host"))
                .withUnlessEmpty("fieldPath", involved.get("fieldPath"));
        ObjectRef about = new ObjectRef(involved.string("kind"), involved.string("namespace"), involved.string("name"));
        kernel.feed().emit(EventType.KUBERNETES, about, event.string("message"), data);
    }

    private void expire() {
        for (int expired = 0; !state.expiryMillis().isEmpty(); expired++) {
            if (expired == MAX_EXPIRED_PER_STEP) {
                timer.setNoLaterThan(Wakeup.EXPIRE, kernel.now());
                return;
            }
            Map.Entry<ObjectKey, Long> oldest =
                    state.expiryMillis().entrySet().iterator().next();
            if (oldest.getValue() > kernel.now()) {
                wakeAfter(oldest.getValue());
                return;
            }
            store.remove(Kinds.EVENT, oldest.getKey(), Caller.SERVER.user().name());
        }
    }

    private void wakeAfter(long millis) {
        timer.setNoLaterThan(
                Wakeup.EXPIRE,
                LongMath.divide(millis, EXPIRY_GRAIN_MILLIS, RoundingMode.CEILING) * EXPIRY_GRAIN_MILLIS);
    }
}
