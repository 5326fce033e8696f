package dev.kubesim.engine.insight;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import java.util.Comparator;
import java.util.Optional;

/** What a controller last complained of, where an Event is its only record. */
final class Warnings {
    private Warnings() {}

    static Optional<Cause> latest(KubeObject object, StoreReader store) {
        return store.list(Kinds.EVENT, object.namespace()).stream()
                .map(Resource::json)
                .filter(event -> event.string("type").equals("Warning")
                        && event.object("involvedObject").string("uid").equals(object.uid()))
                .max(Comparator.comparingLong(
                        event -> event.time("lastTimestamp").orElse(0)))
                .map(event -> Cause.of(object, event.string("reason"), event.string("message")));
    }
}
