package dev.kubesim.engine.apiserver.schema;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A resource in one version, as discovery lists it.
 *
 * @param entry its row in an APIResourceList
 * @param subresources their rows, by their name alone: "status"
 */
public record ApiResource(Kind<Resource> kind, JsonObject entry, Map<String, JsonObject> subresources, Schema schema) {
    public static final String JSON_PATCH = "application/json-patch+json";
    public static final String MERGE_PATCH = "application/merge-patch+json";
    public static final String STRATEGIC_PATCH = "application/strategic-merge-patch+json";
    public static final String APPLY_PATCH = "application/apply-patch+yaml";

    /** The resources that the rows of an APIResourceList describe. */
    public static List<ApiResource> fromDiscovery(
            String groupVersion, List<JsonObject> rows, Function<String, Schema> schemaOfKind) {
        List<ApiResource> resources = new ArrayList<>();
        for (JsonObject row : rows) {
            String plural = row.string("name");
            if (plural.contains("/")) {
                continue;
            }
            Map<String, JsonObject> subresources = new TreeMap<>();
            rows.stream()
                    .filter(other -> other.string("name").startsWith(plural + "/"))
                    .forEach(other -> subresources.put(other.string("name").substring(plural.length() + 1), other));
            resources.add(new ApiResource(
                    Kind.of(groupVersion, row.string("kind"), plural, row.bool("namespaced")),
                    row,
                    ImmutableMap.copyOf(subresources),
                    schemaOfKind.apply(row.string("kind"))));
        }
        return List.copyOf(resources);
    }

    public String singular() {
        return entry.string("singularName");
    }

    public List<String> shortNames() {
        return entry.strings("shortNames");
    }

    public List<String> categories() {
        return entry.strings("categories");
    }

    public List<String> verbs() {
        return entry.strings("verbs");
    }

    /** The verbs of a subresource, or for "" those of the resource. */
    public List<String> verbs(String subresource) {
        return subresource.isEmpty()
                ? verbs()
                : subresources.getOrDefault(subresource, JsonObject.EMPTY).strings("verbs");
    }

    public boolean has(String subresource) {
        return subresources.containsKey(subresource);
    }

    /** Strategic merge needs Go types, which a custom resource does not have. */
    public List<String> patchMediaTypes() {
        return schema.struct().name().isEmpty()
                ? List.of(JSON_PATCH, MERGE_PATCH, APPLY_PATCH)
                : List.of(JSON_PATCH, MERGE_PATCH, STRATEGIC_PATCH, APPLY_PATCH);
    }
}
