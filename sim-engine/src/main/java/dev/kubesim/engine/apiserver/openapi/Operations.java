package dev.kubesim.engine.apiserver.openapi;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kubesim.engine.apiserver.schema.ApiResource;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects the paths of resources, with the parameters and media types that clients look for there. */
final class Operations {
    static final String KIND_EXTENSION = "x-kubernetes-group-version-kind";

    private static final List<String> LIST_PARAMETERS =
            List.of("continue", "fieldSelector", "labelSelector", "limit", "resourceVersion", "watch");
    private static final List<String> WRITE_PARAMETERS = List.of("dryRun", "fieldManager", "fieldValidation");
    private static final List<String> DELETE_PARAMETERS = List.of("dryRun", "gracePeriodSeconds", "propagationPolicy");

    /** How a verb is asked for. */
    private record Verb(String name, String method, boolean isNamed, List<String> parameters) {}

    private static final List<Verb> VERBS = List.of(
            new Verb("list", "get", false, LIST_PARAMETERS),
            new Verb("create", "post", false, WRITE_PARAMETERS),
            new Verb("deletecollection", "delete", false, DELETE_PARAMETERS),
            new Verb("get", "get", true, List.of()),
            new Verb("update", "put", true, WRITE_PARAMETERS),
            new Verb("patch", "patch", true, WRITE_PARAMETERS),
            new Verb("delete", "delete", true, DELETE_PARAMETERS));

    private final Dialect dialect;
    private final Definitions definitions;
    private final SortedMap<String, JsonObject> paths = new TreeMap<>();

    Operations(Dialect dialect, Definitions definitions) {
        this.dialect = dialect;
        this.definitions = definitions;
    }

    static JsonObject groupVersionKind(Kind<?> kind) {
        return JsonObject.of("group", kind.group(), "version", kind.version(), "kind", kind.name());
    }

    JsonObject toJson() {
        return JsonObject.copyOf(paths);
    }

    void add(ApiResource resource) {
        Kind<Resource> kind = resource.kind();
        JsonObject type = definitions.add(resource);
        JsonObject listType = BuiltInApi.schemaOf(kind.apiVersion(), kind.name() + "List")
                .map(definitions::add)
                .orElse(JsonObject.of("type", "object"));
        String collection =
                "/" + OpenApi.pathOf(kind) + (kind.isNamespaced() ? "/namespaces/{namespace}/" : "/") + kind.plural();
        for (Verb verb : VERBS) {
            if (resource.verbs().contains(verb.name())) {
                String path = verb.isNamed() ? collection + "/{name}" : collection;
                JsonObject operation =
                        operation(resource, verb, type, verb.name().equals("list") ? listType : type);
                paths.put(path, paths.getOrDefault(path, pathItem(kind, verb)).with(verb.method(), operation));
            }
        }
    }

    private JsonObject pathItem(Kind<?> kind, Verb verb) {
        List<JsonObject> parameters = Stream.of("name", "namespace")
                .filter(name -> name.equals("name") ? verb.isNamed() : kind.isNamespaced())
                .map(name -> parameter(name, "path").with("required", true))
                .toList();
        return JsonObject.EMPTY.withUnlessEmpty("parameters", parameters);
    }

    private JsonObject operation(ApiResource resource, Verb verb, JsonObject type, JsonObject answerType) {
        JsonObject answer = dialect == Dialect.V2
                ? JsonObject.of("schema", answerType)
                : content(List.of("application/json"), answerType);
        JsonObject operation = JsonObject.of(KIND_EXTENSION, groupVersionKind(resource.kind()))
                .with(
                        "x-kubernetes-action",
                        verb.name().equals("create") || verb.name().equals("update") ? verb.method() : verb.name())
                .with("responses", JsonObject.of("200", answer.with("description", "OK")))
                .withUnlessEmpty("parameters", Lists.transform(verb.parameters(), name -> parameter(name, "query")));
        if (!verb.parameters().equals(WRITE_PARAMETERS)) {
            return operation;
        }
        List<String> mediaTypes = verb.name().equals("patch") ? resource.patchMediaTypes() : List.of("*/*");
        return dialect == Dialect.V2
                ? operation.with("consumes", mediaTypes)
                : operation.with(
                        "requestBody",
                        content(mediaTypes, verb.name().equals("patch") ? JsonObject.of("type", "object") : type));
    }

    private static JsonObject content(List<String> mediaTypes, JsonObject schema) {
        return JsonObject.of("content", Maps.toMap(mediaTypes, mediaType -> JsonObject.of("schema", schema)));
    }

    private JsonObject parameter(String name, String place) {
        JsonObject type = JsonObject.of("type", "string");
        return (dialect == Dialect.V2 ? type : JsonObject.of("schema", type))
                .with("name", name)
                .with("in", place);
    }
}
