package dev.kubesim.engine.apiserver.rest;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.registry.Caller;
import dev.kubesim.engine.apiserver.registry.Deletion;
import dev.kubesim.engine.apiserver.registry.Registry;
import dev.kubesim.engine.apiserver.registry.Statuses;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.OptionalLong;
import java.util.Set;

/** Deletions of one object or of a collection. */
record Deletes(Registry registry, ResourceVersions versions) {
    /** The kinds whose deletion answers with the last state of the object, where others answer with a Status. */
    private static final Set<Kind<?>> ANSWER_WITH_OBJECT = ImmutableSet.of(
            Kinds.POD,
            Kinds.POD_TEMPLATE,
            Kinds.SERVICE,
            Kinds.SERVICE_ACCOUNT,
            Kinds.NAMESPACE,
            Kinds.RESOURCE_QUOTA,
            Kinds.PERSISTENT_VOLUME,
            Kinds.PERSISTENT_VOLUME_CLAIM,
            Kinds.STORAGE_CLASS,
            Kinds.DEVICE_CLASS,
            Kinds.RESOURCE_CLAIM,
            Kinds.RESOURCE_CLAIM_TEMPLATE,
            Kinds.RESOURCE_SLICE);

    private static final int NANOS_PER_DELETION = 20_000;

    ApiResponse delete(Call call) {
        Caller caller = call.caller("DeleteOptions");
        Presenter presenter = new Presenter(call, versions, registry.kernel().now());
        Deletion.Result result = registry.delete(call.type(), call.key(), options(call), caller);
        if (!result.isGone() || ANSWER_WITH_OBJECT.contains(call.kind())) {
            return presenter.answer(200, presenter.object(result.object()));
        }
        Resource gone = new Resource(result.object());
        JsonObject details = JsonObject.of(
                        "name", gone.name(), "kind", call.kind().plural(), "uid", gone.uid())
                .withUnlessEmpty("group", call.kind().group());
        return call.answer(200, Statuses.success().with("details", details));
    }

    ApiResponse deleteCollection(Call call) {
        Caller caller = call.caller("DeleteOptions");
        Presenter presenter = new Presenter(call, versions, registry.kernel().now());
        JsonObject options = options(call);
        Reads.Page selected = new Reads(registry, versions).page(call);
        for (JsonObject object : selected.stored()) {
            call.work().charge(NANOS_PER_DELETION);
            ObjectKey key = new Resource(object).key();
            // A continued list is of an earlier revision.
            if (registry.store().shelf(call.type().kind()).get(key) != null) {
                registry.delete(call.type(), key, options, caller);
            }
        }
        return presenter.answer(
                200, presenter.list(Lists.transform(selected.stored(), call.type()::load), selected.metadata()));
    }

    /** DeleteOptions come in the body or, where there is none, in the query. */
    private JsonObject options(Call call) {
        Json body = Bodies.read(call);
        if (!body.isNull()) {
            return versions.inboundDeleteOptions(
                    Decoder.decode(BuiltInApi.schemaOf("v1", "DeleteOptions").orElseThrow(), body));
        }
        ApiRequest request = call.request();
        OptionalLong grace = request.number("gracePeriodSeconds");
        JsonObject preconditions = JsonObject.EMPTY
                .withUnlessEmpty("uid", request.parameter("uid"))
                .withUnlessEmpty("resourceVersion", request.parameter("resourceVersion"));
        return versions.inboundDeleteOptions(JsonObject.of(
                        "gracePeriodSeconds", grace.isPresent() ? grace.getAsLong() : null)
                .with("orphanDependents", request.has("orphanDependents") ? request.isOn("orphanDependents") : null)
                .with("propagationPolicy", request.query().get("propagationPolicy"))
                .withUnlessEmpty("preconditions", preconditions));
    }
}
