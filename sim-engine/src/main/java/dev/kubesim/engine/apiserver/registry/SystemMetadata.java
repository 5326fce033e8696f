package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;

/** The metadata that the server owns, whatever a client sends. */
final class SystemMetadata {
    private static final String[] OWNED = {
        "uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "selfLink"
    };
    private static final String[] CARRIED_OVER = {"uid", "creationTimestamp", "deletionTimestamp", "resourceVersion"};

    private SystemMetadata() {}

    /**
     * The source of the UID and the generated name of a resource's n-th object. It has no state of its own, so a
     * refused creation or a dry run changes nothing, and one kind's names do not depend on another's.
     */
    static RandomStream identityStream(Settings settings, String resource, long position) {
        long ofResource =
                new RandomStream(new RandomStream(settings.seed()).nextLong() + resource.hashCode()).nextLong();
        return new RandomStream(new RandomStream(ofResource + position).nextLong());
    }

    static JsonObject cleared(JsonObject metadata) {
        JsonObject cleared = metadata;
        for (String field : OWNED) {
            cleared = cleared.without(field);
        }
        return cleared;
    }

    /** A client that sets a deletion time on a live object keeps it here, so that validation refuses it. */
    static JsonObject carriedOver(JsonObject old, JsonObject metadata) {
        JsonObject carried = metadata;
        for (String field : CARRIED_OVER) {
            carried = old.has(field) ? carried.with(field, old.get(field)) : carried;
        }
        if (old.has("deletionGracePeriodSeconds")) {
            carried = carried.withDefault("deletionGracePeriodSeconds", old.get("deletionGracePeriodSeconds"));
        }
        return carried.withUnlessEmpty("generation", old.get("generation")).without("selfLink");
    }

    static JsonObject withNextGeneration(JsonObject metadata) {
        return metadata.has("generation")
                ? metadata.with("generation", metadata.longInteger("generation", 0) + 1)
                : metadata;
    }
}
