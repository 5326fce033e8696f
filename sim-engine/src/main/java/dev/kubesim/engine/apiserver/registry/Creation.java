package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Timestamps;
import java.util.Optional;

/** The creation of one object. */
record Creation(Registry registry, ResourceType type, Caller caller) {
    private static final int SUFFIX_LENGTH = 5;
    private static final int MAX_PREFIX_LENGTH = 63 - SUFFIX_LENGTH;
    private static final int MAX_NAME_ATTEMPTS = 8;

    JsonObject run(JsonObject decoded, FieldTracking tracking) {
        Kind<Resource> kind = type.kind();
        type.custom().ifPresent(version -> version.requireNotTerminating(new Resource(decoded).name()));
        JsonObject requested = withoutStatus(decoded).update("metadata", SystemMetadata::cleared);
        JsonObject tracked = tracking.track(JsonObject.EMPTY, requested, "");
        JsonObject admitted = registry.admission().mutate(tracked, describe(requested));

        JsonObject named = admitted.update("metadata", this::withIdentity);
        Write write = describe(named);
        JsonObject object = type.normalize(type.strategy().prepare(named, write), tracked);
        FieldErrors errors = new FieldErrors(registry.kernel().meter());
        type.strategy().validate(object, write, errors);
        errors.throwIfAny(kind, write.key().name());
        if (new Resource(object).resourceVersion().isEmpty() || caller.isComponent()) {
            requireNameFree(write.key());
        } else {
            throw Statuses.unclassified("resourceVersion should not be set on objects to be created");
        }
        registry.admission().validate(object, write);
        return registry.commit(kind, write.key(), object, caller);
    }

    private Write describe(JsonObject object) {
        return registry.describe(Write.Operation.CREATE, type.kind(), "", new Resource(object).key(), null, caller);
    }

    /** A kubelet registers its Node with a status; every other status starts empty. */
    private JsonObject withoutStatus(JsonObject object) {
        return type.hasStatus() && !type.kind().equals(Kinds.NODE) ? object.without("status") : object;
    }

    private JsonObject withIdentity(JsonObject metadata) {
        long position = registry.store().shelf(type.kind()).creations();
        RandomStream random = SystemMetadata.identityStream(
                registry.kernel().settings(), type.kind().resource(), position);
        JsonObject identified = metadata.with("uid", random.nextUid())
                .with("creationTimestamp", Timestamps.format(registry.kernel().now()))
                .withUnlessEmpty("generation", type.strategy().hasGeneration() ? 1 : metadata.get("generation"));
        String prefix = metadata.string("generateName");
        return prefix.isEmpty() || metadata.has("name")
                ? identified
                : identified.with("name", generateName(metadata.string("namespace"), prefix, random));
    }

    private String generateName(String namespace, String prefix, RandomStream random) {
        String start = Texts.truncate(prefix, MAX_PREFIX_LENGTH, "");
        for (int attempt = 1; ; attempt++) {
            String name = start + random.nextString(RandomStream.SAFE_ALPHABET, SUFFIX_LENGTH);
            if (attempt == MAX_NAME_ATTEMPTS || !exists(new ObjectKey(namespace, name))) {
                return name;
            }
        }
    }

    private boolean exists(ObjectKey key) {
        return registry.store().shelf(type.kind()).get(key) != null;
    }

    private void requireNameFree(ObjectKey key) {
        Optional<Resource> existing = registry.reader().find(type.kind(), key);
        if (existing.isEmpty()) {
            return;
        }
        JsonObject status = ApiException.alreadyExists(type.kind(), key.name()).status();
        throw new ApiException(
                existing.get().isTerminating()
                        ? status.with("message", "object is being deleted: " + status.string("message"))
                        : status);
    }
}
