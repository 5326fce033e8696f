package dev.kubesim.engine.apiserver.rest;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.patch.JsonPatch;
import dev.kubesim.engine.apiserver.patch.MergePatch;
import dev.kubesim.engine.apiserver.patch.StrategicMergePatch;
import dev.kubesim.engine.apiserver.registry.Application;
import dev.kubesim.engine.apiserver.registry.Caller;
import dev.kubesim.engine.apiserver.registry.Registry;
import dev.kubesim.engine.apiserver.registry.Scales;
import dev.kubesim.engine.apiserver.registry.Statuses;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.apiserver.schema.TypeMismatch;
import dev.kubesim.engine.model.GoValues;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** PATCH, in its four media types. */
record Patches(Registry registry, ResourceVersions versions) {
    ApiResponse patch(Call call) {
        String mediaType = Bodies.mediaType(call.request());
        boolean isScale = call.subresource().equals("scale");
        List<String> accepted = call.type().api().patchMediaTypes();
        if (!accepted.contains(mediaType)) {
            throw Bodies.unsupported(String.join(", ", accepted));
        }
        checkOptions(call.request(), mediaType.equals(ApiResource.APPLY_PATCH));
        Caller caller = call.caller("PatchOptions");
        Writes writes = new Writes(registry, versions);
        Presenter presenter = writes.presenter(call);
        Json patch = Bodies.parse(
                call,
                mediaType.equals(ApiResource.APPLY_PATCH)
                        ? text -> parseConfiguration(text, call.work())
                        : JsonText::parse);
        if (mediaType.equals(ApiResource.APPLY_PATCH)) {
            return apply(call, patch, caller, writes);
        }
        JsonObject old = Bodies.charged(registry.get(call.type(), call.key()), call.work());
        JsonObject shown = versions.outbound(
                isScale ? Scales.of(call.type(), old) : call.type().present(old));
        JsonObject patched = switch (mediaType) {
            case ApiResource.JSON_PATCH -> jsonPatched(shown, patch, call.work());
            case ApiResource.STRATEGIC_PATCH ->
                strategicallyPatched(isScale ? Schema.ANY : call.type().api().schema(), shown, patch);
            default -> MergePatch.apply(shown, requireObject(patch, "error decoding patch: "));
        };
        Supplier<String> echoed =
                () -> mediaType.equals(ApiResource.STRATEGIC_PATCH) ? GoValues.format(patch) : patched.toString();
        requireSameUid(call, new Resource(old), new Resource(patched));
        JsonObject decoded = decode(call, patched, isScale ? JsonNull.NULL : old, echoed);
        return presenter.answer(200, presenter.object(writes.update(call, old, Bodies.placed(call, decoded), caller)));
    }

    /** In a replacement the UID is a precondition. In a patch it is a field like any other, and immutable. */
    private static void requireSameUid(Call call, Resource old, Resource patched) {
        FieldErrors errors = new FieldErrors();
        if (!patched.uid().isEmpty() && !patched.uid().equals(old.uid())) {
            errors.invalid("metadata.uid", patched.uid(), "field is immutable");
        }
        errors.throwIfAny(call.kind(), old.name());
    }

    private static void checkOptions(ApiRequest request, boolean isApply) {
        FieldErrors errors = new FieldErrors();
        if (isApply && request.parameter("fieldManager").isEmpty()) {
            errors.required("fieldManager", "is required for apply patch");
        } else if (!isApply && request.has("force")) {
            errors.forbidden("force", "may not be specified for non-apply patch");
        }
        errors.throwIfAny(Call.optionsKind("PatchOptions"), "");
    }

    private static Json parseConfiguration(String text, Work work) {
        try {
            return YamlText.parse(text, work);
        } catch (BadInputException e) {
            throw ApiException.badRequest("error decoding YAML: " + e.getMessage());
        }
    }

    private ApiResponse apply(Call call, Json patch, Caller caller, Writes writes) {
        Resource body = new Resource(requireObject(patch, "error decoding YAML: "));
        Kind<Resource> kind = call.bodyKind();
        if (!body.apiVersion().equals(kind.apiVersion()) || !body.kind().equals(kind.name())) {
            throw ApiException.badRequest("invalid object type: " + body.apiVersion() + ", Kind=" + body.kind());
        }
        Optional<JsonObject> live = registry.find(call.type(), call.key());
        live.ifPresent(object -> Bodies.charged(object, call.work()));
        if (live.isEmpty() && !call.subresource().isEmpty()) {
            throw ApiException.notFound(call.kind(), call.route().name());
        } else if (live.isEmpty()) {
            writes.authorizeCreation(call);
        }
        JsonObject named = body.json()
                .update(
                        "metadata",
                        metadata -> metadata.withDefault("name", call.route().name()));
        JsonObject configuration = versions.inbound(Bodies.placed(call, named));
        Application application = new Application(registry, call.type(), call.subresource(), caller);
        JsonObject result = call.subresource().equals("scale")
                ? Scales.of(
                        call.type(),
                        application.run(
                                live,
                                Scales.asConfiguration(call.type(), configuration),
                                call.request().isOn("force")))
                : application.run(live, configuration, call.request().isOn("force"));
        Presenter presenter = writes.presenter(call);
        return presenter.answer(live.isEmpty() ? 201 : 200, presenter.object(result));
    }

    private static JsonObject jsonPatched(JsonObject object, Json patch, Work work) {
        if (!(patch instanceof JsonArray operations)) {
            throw ApiException.badRequest(
                    "error decoding patch: json: cannot unmarshal object into Go value of type []handlers.jsonPatchOp");
        } else if (operations.size() > JsonPatch.MAX_OPERATIONS) {
            throw ApiException.of(
                    413,
                    "RequestEntityTooLarge",
                    "Request entity too large: The allowed maximum operations in a JSON patch is "
                            + JsonPatch.MAX_OPERATIONS + ", got " + operations.size(),
                    null);
        }
        try {
            return JsonPatch.apply(object, operations, work).asObject();
        } catch (BadInputException e) {
            // Kubernetes does not say which operation failed. A limit of ours is named, since nothing else explains it.
            String cause = requireNonNull(e.getMessage());
            throw ApiException.of(
                    422,
                    "Invalid",
                    cause.contains("the limit of")
                            ? cause
                            : "the server rejected our request due to an error in our request",
                    JsonObject.EMPTY);
        }
    }

    private static JsonObject strategicallyPatched(Schema schema, JsonObject object, Json patch) {
        try {
            return StrategicMergePatch.apply(schema, object, requireObject(patch, ""));
        } catch (BadInputException e) {
            String cause = requireNonNull(e.getMessage());
            throw cause.startsWith("invalid patch format")
                    ? ApiException.badRequest(cause)
                    : Statuses.unclassified(cause);
        }
    }

    private static JsonObject requireObject(Json patch, String context) {
        if (patch instanceof JsonObject object) {
            return object;
        }
        throw ApiException.badRequest(context + "json: cannot unmarshal " + Decoder.describe(patch)
                + " into Go value of type map[string]interface {}");
    }

    private static JsonObject decode(Call call, JsonObject patched, Json known, Supplier<String> echoed) {
        Bodies.requireKind(call.bodyKind(), patched);
        try {
            return Bodies.decode(call, patched, known);
        } catch (BadInputException e) {
            FieldErrors errors = new FieldErrors();
            boolean isConverted = Bodies.mediaType(call.request()).equals(ApiResource.STRATEGIC_PATCH);
            errors.invalid(
                    "patch",
                    echoed.get(),
                    isConverted && e instanceof TypeMismatch mismatch
                            ? mismatch.inConversion()
                            : requireNonNull(e.getMessage()));
            errors.throwIfAny(Kind.of("v1", "", "", false), "");
            throw e;
        }
    }
}
