package dev.kubesim.engine.apiserver.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The documents under /openapi. Those of built-in resources are built once for the JVM, when first asked for. */
public final class OpenApi {
    public static final String PROTOBUF_MEDIA_TYPE = "application/com.github.proto-openapi.spec.v2.v1.0+protobuf";

    private static final JsonObject INFO = JsonObject.of("title", "Kubernetes", "version", "1.34");

    private static final List<ApiResource> BUILT_IN = BuiltInApi.groupVersions().stream()
            .flatMap(groupVersion -> groupVersion.resources().stream())
            .toList();

    private static final Map<String, Supplier<JsonObject>> BUILT_IN_V3 = ImmutableMap.copyOf(Maps.transformValues(
            byPath(BUILT_IN), resources -> Suppliers.memoize(() -> document(Dialect.V3, resources))));

    private static final Supplier<JsonObject> BUILT_IN_V2 = Suppliers.memoize(() -> document(Dialect.V2, BUILT_IN));
    private static final Supplier<Bytes> BUILT_IN_PROTOBUF =
            Suppliers.memoize(() -> SwaggerProtobuf.write(BUILT_IN_V2.get()));

    private final List<ApiResource> custom;

    /** @param custom the resources that definitions have added */
    public OpenApi(List<ApiResource> custom) {
        this.custom = custom;
    }

    /** "api/v1" or "apis/apps/v1". */
    public static String pathOf(Kind<?> kind) {
        return (kind.group().isEmpty() ? "api/" : "apis/") + kind.apiVersion();
    }

    /** The list of version 3's documents. An address changes with its document, so a client may cache by it. */
    public JsonObject index() {
        SortedMap<String, JsonObject> paths = new TreeMap<>();
        Map<String, List<ApiResource>> added = byPath(custom);
        for (String path : Iterables.concat(BUILT_IN_V3.keySet(), added.keySet())) {
            Hasher hasher = Hashing.sha256().newHasher().putString("kubesim " + INFO + path, UTF_8);
            for (ApiResource resource : added.getOrDefault(path, List.of())) {
                hasher.putString(resource.entry().toString() + resource.schema().facts(), UTF_8);
            }
            paths.put(
                    path,
                    JsonObject.of(
                            "serverRelativeURL",
                            "/openapi/v3/" + path + "?hash="
                                    + Ascii.toUpperCase(hasher.hash().toString())));
        }
        return JsonObject.of("paths", paths);
    }

    public Optional<JsonObject> version3(String path) {
        return Optional.ofNullable(BUILT_IN_V3.get(path))
                .map(Supplier::get)
                .or(() -> Optional.ofNullable(byPath(custom).get(path))
                        .map(resources -> document(Dialect.V3, resources)));
    }

    public JsonObject version2() {
        JsonObject added = document(Dialect.V2, custom);
        return BUILT_IN_V2
                .get()
                .update("paths", paths -> paths.withAll(added.object("paths")))
                .update("definitions", definitions -> definitions.withAll(added.object("definitions")));
    }

    public Bytes version2AsProtobuf() {
        JsonObject builtIn = BUILT_IN_V2.get().object("definitions");
        JsonObject added = document(Dialect.V2, custom)
                .update(
                        "definitions",
                        definitions ->
                                JsonObject.copyOf(Maps.filterKeys(definitions.toMap(), name -> !builtIn.has(name))));
        return BUILT_IN_PROTOBUF.get().plus(SwaggerProtobuf.write(added));
    }

    private static Map<String, List<ApiResource>> byPath(List<ApiResource> resources) {
        return resources.stream()
                .collect(Collectors.groupingBy(resource -> pathOf(resource.kind()), TreeMap::new, Collectors.toList()));
    }

    private static JsonObject document(Dialect dialect, List<ApiResource> resources) {
        Definitions definitions = new Definitions(dialect);
        Operations operations = new Operations(dialect, definitions);
        resources.forEach(operations::add);
        JsonObject document = JsonObject.of("info", INFO, "paths", operations.toJson());
        return dialect == Dialect.V2
                ? document.with("swagger", "2.0").with("definitions", definitions.toJson())
                : document.with("openapi", "3.0.0").with("components", JsonObject.of("schemas", definitions.toJson()));
    }
}
