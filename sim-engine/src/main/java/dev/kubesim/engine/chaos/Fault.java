package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Timestamps;
import java.util.List;

/** A fault that has been injected. */
record Fault(String id, FaultRequest request, long startedAtMillis, List<ObjectRef> affected, List<String> warnings) {
    /** What a description lists, at most. */
    private static final int MAX_LISTED = 100;

    String typeName() {
        return request.json().string("type");
    }

    /** "node-kill on Node node-2". */
    String title() {
        if (affected.isEmpty()) {
            return typeName();
        }
        return typeName() + " on " + affected.get(0).kind() + " "
                + affected.get(0).name() + (affected.size() > 1 ? " and " + (affected.size() - 1) + " more" : "");
    }

    Fault without(ObjectRef gone) {
        return new Fault(
                id,
                request,
                startedAtMillis,
                affected.stream().filter(ref -> !ref.equals(gone)).toList(),
                warnings);
    }

    JsonObject toJson(boolean active) {
        return request.json()
                .with("id", id)
                .with("active", active)
                .withUnlessEmpty("warnings", warnings)
                .with("startedAt", Timestamps.format(startedAtMillis))
                .with(
                        "endsAt",
                        request.durationMillis() == 0
                                ? null
                                : Timestamps.format(startedAtMillis + request.durationMillis()))
                .with(
                        "affected",
                        affected.stream()
                                .limit(MAX_LISTED)
                                .map(ObjectRef::toJson)
                                .toList())
                .withUnlessEmpty("omittedAffected", Math.max(0, affected.size() - MAX_LISTED));
    }
}
