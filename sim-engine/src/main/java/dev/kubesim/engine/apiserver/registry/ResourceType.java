package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.apiserver.custom.CustomVersion;
import dev.kubesim.engine.apiserver.rules.Strategy;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.Decoder;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A served resource and its rules.
 *
 * <p>An object has up to three forms: as a client of this version sees it, as the rules see it, and as it is stored.
 * For nearly every resource they are one and the same.
 */
public final class ResourceType {
    private final ApiResource api;
    private final ApiResource internal;
    private final Strategy strategy;
    private final Conversion conversion;
    private final @Nullable CustomVersion custom;

    private ResourceType(
            ApiResource api,
            ApiResource internal,
            Strategy strategy,
            Conversion conversion,
            @Nullable CustomVersion custom) {
        this.api = api;
        this.internal = internal;
        this.strategy = strategy;
        this.conversion = conversion;
        this.custom = custom;
    }

    static ResourceType builtIn(ApiResource api, Strategy strategy) {
        return new ResourceType(api, api, strategy, Conversion.NONE, null);
    }

    static ResourceType converted(ApiResource api, ResourceType stored, Conversion conversion) {
        return new ResourceType(api, stored.api, stored.strategy, conversion, null);
    }

    static ResourceType custom(CustomVersion version) {
        return new ResourceType(version.api(), version.api(), version, Conversion.NONE, version);
    }

    /** The resource as clients of this version see it. */
    public ApiResource api() {
        return api;
    }

    /** The kind under which its objects are stored. */
    public Kind<Resource> kind() {
        return internal.kind();
    }

    public Optional<CustomVersion> custom() {
        return Optional.ofNullable(custom);
    }

    Schema schema() {
        return internal.schema();
    }

    Strategy strategy() {
        return strategy;
    }

    Conversion conversion() {
        return conversion;
    }

    boolean hasStatus() {
        return internal.has("status");
    }

    /**
     * A client's object as the rules see it, with its defaults.
     *
     * @param known the stored object, whose equal parts the result shares
     * @throws BadInputException if a value has the wrong type
     */
    public JsonObject decode(JsonObject body, Json known, Consumer<String> unknownFields) {
        JsonObject typed = body.with("apiVersion", api.kind().apiVersion())
                .with("kind", api.kind().name());
        if (custom != null) {
            return custom.decode(typed, unknownFields);
        } else if (conversion.equals(Conversion.NONE)) {
            return withDefaults(Decoder.decode(api.schema(), typed, known, unknownFields));
        }
        JsonObject decoded = Decoder.decode(api.schema(), typed, JsonNull.NULL, unknownFields);
        return withDefaults(normalize(conversion.toStored(decoded), known));
    }

    JsonObject withDefaults(JsonObject decoded) {
        return normalize(strategy.defaults(decoded), decoded);
    }

    /** Puts what defaults and admission added into the form of a decoded object. */
    @SuppressWarnings("ReferenceEquality") // The same instance needs no look; an equal one is for the decoder.
    JsonObject normalize(JsonObject object, Json known) {
        if (object == known) {
            return object;
        }
        return custom != null ? custom.decode(object, path -> {}) : Decoder.decode(schema(), object, known, path -> {});
    }

    /** A stored object as the rules see it. */
    public JsonObject load(JsonObject stored) {
        return custom == null ? stored : custom.load(stored);
    }

    /** A loaded object as a client of this version sees it. */
    public JsonObject present(JsonObject loaded) {
        return conversion.equals(Conversion.NONE)
                ? loaded
                : Decoder.decode(api.schema(), conversion.fromStored(loaded));
    }
}
