package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.fields.FieldManager;
import dev.kubesim.engine.apiserver.fields.ServerSideApply;
import dev.kubesim.engine.apiserver.fields.TypeCheck;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.Optional;

/** One server-side apply, which creates the object if there is none. */
public record Application(Registry registry, ResourceType type, String subresource, Caller caller) {
    /** @param configuration in the client's version, with its name and namespace */
    public JsonObject run(Optional<JsonObject> live, JsonObject configuration, boolean force) {
        Resource named = new Resource(configuration);
        Kind<Resource> kind = type.api().kind();
        String typeName = kind.group() + "/" + kind.version() + ", Kind=" + kind.name();
        String subject = "(" + named.namespace() + "/" + named.name() + "; " + typeName + ")";
        if (!named.metadata().get("managedFields").isNull()) {
            throw ApiException.badRequest("metadata.managedFields must be nil");
        }
        try {
            TypeCheck.check(type.api().schema(), configuration);
        } catch (BadInputException e) {
            throw Statuses.unclassified("failed to create typed patch object " + subject + ": " + e.getMessage());
        }
        FieldManager manager = new FieldManager(
                type.schema(),
                caller.fieldManager(),
                subresource,
                registry.kernel().now());
        JsonObject merged = new ServerSideApply(manager, force)
                .apply(
                        live.orElse(JsonObject.EMPTY),
                        withinSubresource(type.conversion().toStored(configuration)));
        JsonObject object;
        try {
            object = type.withDefaults(type.normalize(merged, Json.of(live.orElse(null))));
        } catch (BadInputException e) {
            throw Statuses.unclassified("failed to convert new object " + subject
                    + " to proper version: unable to convert unstructured object to " + typeName + ": "
                    + e.getMessage());
        }
        return live.isPresent()
                ? new Update(registry, type, subresource, caller).run(live.get(), object, FieldTracking.ALREADY_DONE)
                : new Creation(registry, type, caller)
                        .run(
                                object.update("metadata", metadata -> metadata.without("resourceVersion")),
                                FieldTracking.ALREADY_DONE);
    }

    /** A manager cannot come to own what the write will ignore. */
    private JsonObject withinSubresource(JsonObject configuration) {
        if (subresource.equals("status") || subresource.equals("approval")) {
            return configuration.without("spec");
        }
        return type.hasStatus() ? configuration.without("status") : configuration;
    }
}
