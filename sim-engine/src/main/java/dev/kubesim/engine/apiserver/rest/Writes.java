package dev.kubesim.engine.apiserver.rest;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.rbac.AccessReviews;
import dev.kubesim.engine.apiserver.rbac.Authorizer;
import dev.kubesim.engine.apiserver.registry.Caller;
import dev.kubesim.engine.apiserver.registry.Registry;
import dev.kubesim.engine.apiserver.registry.ResourceType;
import dev.kubesim.engine.apiserver.registry.Scales;
import dev.kubesim.engine.apiserver.registry.Tokens;
import dev.kubesim.engine.apiserver.rules.Access;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import java.util.Optional;
import java.util.Set;

/** Creations and replacements. */
record Writes(Registry registry, ResourceVersions versions) {
    /** The built-in resources that cannot be replaced blindly. Custom ones cannot either. */
    private static final Set<Kind<?>> NEED_RESOURCE_VERSION = ImmutableSet.of(
            Kinds.CUSTOM_RESOURCE_DEFINITION,
            Kinds.LEASE,
            Kinds.POD_DISRUPTION_BUDGET,
            Kinds.RUNTIME_CLASS,
            Kind.of("storage.k8s.io/v1", "CSIStorageCapacity", "csistoragecapacities", true),
            Kinds.VALIDATING_ADMISSION_POLICY,
            Kinds.VALIDATING_ADMISSION_POLICY_BINDING);

    ApiResponse create(Call call) {
        Caller caller = call.caller("CreateOptions");
        Presenter presenter = presenter(call);
        JsonObject object = Bodies.placed(call, Bodies.decode(call, JsonNull.NULL));
        Kind<Resource> kind = call.kind();
        if (!call.subresource().isEmpty()) {
            return call.answer(201, registry.createSubresource(call.key(), call.subresource(), object, caller));
        } else if (kind.resource().equals("bindings")) {
            return call.answer(201, registry.createSubresource(new Resource(object).key(), "binding", object, caller));
        } else if (kind.resource().equals("tokenreviews.authentication.k8s.io")) {
            return call.answer(201, Tokens.review(registry, object));
        } else if (AccessReviews.answers(kind)) {
            return call.answer(
                    201, AccessReviews.answer(kind, object, call.namespace(), call.user(), registry.reader()));
        }
        return presenter.answer(201, presenter.object(registry.create(call.type(), object, caller)));
    }

    ApiResponse replace(Call call) {
        Caller caller = call.caller("UpdateOptions");
        Presenter presenter = presenter(call);
        ResourceType type = call.type();
        Optional<JsonObject> old = registry.find(type, call.key());
        Json known = call.subresource().equals("scale") ? JsonNull.NULL : Json.of(old.orElse(null));
        JsonObject object = Bodies.placed(call, Bodies.decode(call, known));
        if (old.isEmpty() && call.subresource().isEmpty() && registry.createsOnUpdate(type)) {
            authorizeCreation(call);
            JsonObject fresh = object.update("metadata", metadata -> metadata.without("resourceVersion"));
            return presenter.answer(201, presenter.object(registry.create(type, fresh, caller)));
        } else if (old.isEmpty()) {
            throw ApiException.notFound(call.kind(), call.route().name());
        }
        requireVersionIfNeeded(call, new Resource(object));
        return presenter.answer(200, presenter.object(update(call, old.get(), object, caller)));
    }

    /** Writes a decoded object, or a Scale, over the loaded one. */
    JsonObject update(Call call, JsonObject old, JsonObject decoded, Caller caller) {
        JsonObject object = versions.inbound(decoded);
        return call.subresource().equals("scale")
                ? Scales.update(registry, call.type(), old, object, caller)
                : registry.update(call.type(), call.subresource(), old, object, caller);
    }

    /** A PUT or an apply that turns out to create needs the right to create as well. */
    void authorizeCreation(Call call) {
        Route route = call.route();
        Authorizer.require(
                new Access(
                        call.user(), "create", route.group(), route.plural(), "", route.namespace(), route.name(), ""),
                registry.reader());
    }

    Presenter presenter(Call call) {
        return new Presenter(call, versions, registry.kernel().now());
    }

    private static void requireVersionIfNeeded(Call call, Resource object) {
        Kind<Resource> kind = call.kind();
        boolean isNeeded = call.type().custom().isPresent() || NEED_RESOURCE_VERSION.contains(kind);
        if (isNeeded
                && object.resourceVersion().isEmpty()
                && !call.subresource().equals("scale")) {
            FieldErrors errors = new FieldErrors();
            errors.invalid("metadata.resourceVersion", 0, "must be specified for an update");
            errors.throwIfAny(
                    Kind.of(kind.apiVersion(), kind.plural(), kind.plural(), kind.isNamespaced()), object.name());
        }
    }
}
