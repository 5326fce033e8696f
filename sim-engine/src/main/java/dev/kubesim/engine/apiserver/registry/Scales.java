package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** The {@code scale} subresource: one small view of the replica count, whatever the kind. */
public final class Scales {
    public static final Kind<Resource> SCALE = Kind.of("autoscaling/v1", "Scale", "scale", true);

    private static final List<String> SHARED_METADATA =
            List.of("name", "namespace", "uid", "resourceVersion", "creationTimestamp");

    private Scales() {}

    /** The Scale of a loaded object. */
    public static JsonObject of(ResourceType type, JsonObject object) {
        if (!type.api().has("scale")) {
            throw Statuses.noSuchResource();
        }
        JsonObject metadata = JsonObject.EMPTY;
        for (String field : SHARED_METADATA) {
            metadata = metadata.withUnlessEmpty(field, object.object("metadata").get(field));
        }
        JsonObject status = JsonObject.of("replicas", replicas(object, pathOf(type, "status")));
        return SCALE.newObject(metadata)
                .with("spec", JsonObject.EMPTY.withUnlessEmpty("replicas", replicas(object, pathOf(type, "spec"))))
                .with("status", status.withUnlessEmpty("selector", selector(type, new Resource(object))));
    }

    public static JsonObject update(
            Registry registry, ResourceType type, JsonObject old, JsonObject scale, Caller caller) {
        Resource request = new Resource(scale);
        int replicas = request.spec().integer("replicas");
        if (replicas < 0) {
            FieldErrors errors = new FieldErrors();
            errors.invalid("spec.replicas", replicas, "must be greater than or equal to 0");
            errors.throwIfAny(SCALE, request.name());
        }
        JsonObject scaled = with(old, pathOf(type, "spec"), replicas)
                .update(
                        "metadata",
                        metadata -> metadata.withUnlessEmpty("uid", request.uid())
                                .withUnlessEmpty("resourceVersion", request.resourceVersion()));
        return of(type, registry.update(type, "scale", old, type.normalize(scaled, old), caller));
    }

    /** An applied Scale as a configuration of its object, so that its manager contends for the replica count there. */
    public static JsonObject asConfiguration(ResourceType type, JsonObject scale) {
        Resource request = new Resource(scale);
        JsonObject object = type.kind()
                .newObject(request.key())
                .update("metadata", metadata -> metadata.withUnlessEmpty("resourceVersion", request.resourceVersion()));
        return request.spec().has("replicas")
                ? with(object, pathOf(type, "spec"), request.spec().get("replicas"))
                : object;
    }

    private static List<String> pathOf(ResourceType type, String section) {
        return type.custom()
                .map(version -> version.scalePath(section + "ReplicasPath"))
                .orElse(List.of(section, "replicas"));
    }

    private static String selector(ResourceType type, Resource object) {
        if (type.custom().isPresent()) {
            List<String> path = type.custom().get().scalePath("labelSelectorPath");
            return path.isEmpty() ? "" : at(object.json(), path).asText();
        }
        Json selector = object.spec().get("selector");
        return type.kind().equals(Kinds.REPLICATION_CONTROLLER)
                ? LabelSelector.fromLabels(selector.asObject()).toString()
                : LabelSelector.from(selector).toString();
    }

    private static long replicas(JsonObject object, List<String> path) {
        return at(object, path) instanceof JsonNumber number ? number.longValue() : 0;
    }

    private static Json at(JsonObject object, List<String> path) {
        Json value = object;
        for (String key : path) {
            value = value.asObject().get(key);
        }
        return value;
    }

    private static JsonObject with(JsonObject object, List<String> path, Object replicas) {
        return path.size() == 1
                ? object.with(path.get(0), replicas)
                : object.update(path.get(0), inner -> with(inner, path.subList(1, path.size()), replicas));
    }
}
