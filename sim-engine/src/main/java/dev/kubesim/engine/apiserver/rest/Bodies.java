package dev.kubesim.engine.apiserver.rest;

import com.google.common.base.Splitter;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.registry.Statuses;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.apiserver.schema.ProtobufReader;
import dev.kubesim.engine.apiserver.store.TreeSize;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads a request's body, and decodes it as strictly as {@code fieldValidation} asks. */
final class Bodies {
    static final int MAX_BYTES = 3 << 20;
    private static final int MAX_STRICT_ERRORS = 100;
    private static final int NANOS_PER_VALUE = 1500;
    private static final int NANOS_PER_CHARACTER = 15;

    private Bodies() {}

    static String mediaType(ApiRequest request) {
        return Splitter.on(';')
                .trimResults()
                .split(request.header("content-type"))
                .iterator()
                .next();
    }

    /** The tree of a body that holds an object, or null if there is no body. */
    static Json read(Call call) {
        ApiRequest request = call.request();
        Work work = call.work();
        String mediaType = mediaType(request);
        if (request.body() != null
                || request.rawBody().isEmpty()
                || mediaType.isEmpty()
                || mediaType.equals("application/json")) {
            return parse(call, JsonText::parse);
        } else if (mediaType.equals("application/yaml")) {
            return parse(call, text -> YamlText.parse(text, work));
        } else if (mediaType.equals(ProtobufReader.MEDIA_TYPE)) {
            requireWithinLimit(request.rawBody().size());
            work.charge(40L * request.rawBody().size());
            return charged(ProtobufReader.read(request.rawBody()), work);
        }
        throw unsupported("application/json, application/yaml, " + ProtobufReader.MEDIA_TYPE);
    }

    static Json parse(Call call, Function<String, Json> parser) {
        ApiRequest request = call.request();
        Json tree = request.body();
        requireWithinLimit(tree == null ? request.rawBody().size() : TreeSize.of(tree));
        call.work().charge(25L * request.rawBody().size());
        Json parsed = tree != null
                ? tree
                : request.rawBody().isEmpty()
                        ? JsonNull.NULL
                        : parser.apply(request.rawBody().text());
        return Trees.wellFormed(charged(parsed, call.work()));
    }

    /** Pays for every pass that a write makes over an object, up to the store and those who listen to it. */
    static <T extends Json> T charged(T tree, Work work) {
        Trees.charge(work, tree, NANOS_PER_VALUE, NANOS_PER_CHARACTER);
        return tree;
    }

    private static void requireWithinLimit(long bytes) {
        if (bytes > MAX_BYTES) {
            throw ApiException.of(
                    413, "RequestEntityTooLarge", "Request entity too large: limit is " + MAX_BYTES, null);
        }
    }

    static ApiException unsupported(String accepted) {
        return ApiException.of(
                415,
                "UnsupportedMediaType",
                "the body of the request was in an unknown format - accepted media types include: " + accepted,
                null);
    }

    /** The object in a body, as the rules see it. */
    static JsonObject decode(Call call, Json known) {
        charged(known, call.work());
        Kind<Resource> kind = call.bodyKind();
        if (!(read(call) instanceof JsonObject body)) {
            throw ApiException.badRequest("the object provided is unrecognized (must be of type " + kind.name()
                    + "): the body is not a JSON object");
        }
        requireKind(kind, body);
        try {
            return decode(call, body, known);
        } catch (BadInputException e) {
            throw Statuses.undecodable(kind, e.getMessage());
        }
    }

    /** @throws BadInputException if a value is malformed, or a field is unknown and validation is strict */
    static JsonObject decode(Call call, JsonObject body, Json known) {
        Kind<Resource> kind = call.bodyKind();
        List<String> problems = new ArrayList<>();
        BiConsumer<String, String> report = (problem, path) -> {
            if (problems.size() < MAX_STRICT_ERRORS) {
                problems.add(problem + " field " + GoStrings.quote(path));
            }
        };
        Consumer<String> collect = path -> report.accept("unknown", path);
        if (mediaType(call.request()).endsWith("json")
                && !call.request().rawBody().isEmpty()) {
            DuplicateFields.find(call.request().rawBody().text(), path -> report.accept("duplicate", path));
        }
        JsonObject decoded = kind.equals(call.kind())
                ? call.type().decode(body, known, collect)
                : Decoder.decode(
                        BuiltInApi.schemaOf(kind.apiVersion(), kind.name()).orElseThrow(), body, known, collect);
        String level = call.request().parameter("fieldValidation");
        if (level.equals("Strict") && !problems.isEmpty()) {
            throw new BadInputException("strict decoding error: " + String.join(", ", problems));
        } else if (!level.equals("Ignore")) {
            call.warnings().addAll(problems);
        }
        return decoded;
    }

    static void requireKind(Kind<?> kind, JsonObject body) {
        String apiVersion = body.string("apiVersion");
        String name = body.string("kind");
        boolean isOldEviction = kind.name().equals("Eviction") && apiVersion.equals("policy/v1beta1");
        if (!apiVersion.isEmpty() && !apiVersion.equals(kind.apiVersion()) && !isOldEviction) {
            throw ApiException.badRequest("the API version in the data (" + apiVersion
                    + ") does not match the expected API version (" + kind.apiVersion() + ")");
        } else if (!name.isEmpty() && !name.equals(kind.name())) {
            boolean isUnknown = BuiltInApi.schemaOf(kind.apiVersion(), name).isEmpty();
            throw ApiException.badRequest(
                    name + " in version \"" + kind.version() + "\" cannot be handled as a " + kind.name() + ": "
                            + (isUnknown
                                    ? "no kind \"" + name + "\" is registered for version \"" + kind.apiVersion()
                                            + "\" in scheme \"pkg/api/legacyscheme/scheme.go:30\""
                                    : "converting (" + kind.version() + "." + name + ") to ("
                                            + (kind.group().isEmpty() ? "core" : kind.group()) + "." + kind.name()
                                            + "): unknown conversion"));
        }
    }

    /** Gives an object the namespace of its path, and checks that it does not claim another, or another name. */
    static JsonObject placed(Call call, JsonObject decoded) {
        Resource object = new Resource(decoded);
        if (!call.namespace().isEmpty()
                && !object.namespace().isEmpty()
                && !object.namespace().equals(call.namespace())) {
            throw ApiException.badRequest(
                    "the namespace of the provided object does not match the namespace sent on the request");
        }
        String name = call.route().name();
        boolean mayBeUnnamed =
                call.route().verb().equals("create") && object.name().isEmpty();
        if (!name.isEmpty() && !object.name().equals(name) && !mayBeUnnamed) {
            throw ApiException.badRequest(
                    object.name().isEmpty()
                            ? "the name of the object (" + name
                                    + " based on URL) was undeterminable: name must be provided"
                            : "the name of the object (" + object.name() + ") does not match the name on the URL ("
                                    + name + ")");
        }
        return decoded.update(
                "metadata",
                metadata -> withDistinctOwners(call, metadata).withUnlessEmpty("namespace", call.namespace()));
    }

    private static JsonObject withDistinctOwners(Call call, JsonObject metadata) {
        Set<JsonObject> owners = new LinkedHashSet<>();
        List<String> repeated = new ArrayList<>();
        for (JsonObject owner : metadata.objects("ownerReferences")) {
            if (!owners.add(owner)) {
                repeated.add(owner.string("uid"));
            }
        }
        if (repeated.isEmpty()) {
            return metadata;
        }
        call.warnings()
                .add(
                        ".metadata.ownerReferences contains duplicate entries; API server dedups owner references in 1.20+, and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: "
                                + String.join(", ", repeated));
        return metadata.with("ownerReferences", owners);
    }
}
