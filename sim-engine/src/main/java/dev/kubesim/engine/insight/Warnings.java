package dev.kubesim.engine.insight;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.model.Event;
import dev.kubesim.engine.model.KubeObject;
import java.util.Comparator;
import java.util.Optional;

/** What a controller last complained of, where an Event is its only record. */
final class Warnings {
    private Warnings() {}

    static Optional<Cause> latest(KubeObject object, StoreReader store) {
        return store.list(Event.KIND, object.namespace()).stream()
                .filter(event -> event.type().equals("Warning")
                        && !event.reason().equals(Notices.REASON)
                        && event.involvedObject().string("uid").equals(object.uid()))
                .max(Comparator.comparingLong(event -> event.lastSeenMillis().orElse(0)))
                .map(event -> Cause.of(object, event.reason(), event.message()));
    }
}
