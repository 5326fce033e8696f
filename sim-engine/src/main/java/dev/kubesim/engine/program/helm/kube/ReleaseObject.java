package dev.kubesim.engine.program.helm.kube;

import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** One object of a manifest, with its namespace filled in and its kind found. */
public record ReleaseObject(Kind<Resource> type, JsonObject json) implements KubeObject {
    static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    static final String RELEASE_NAME = "meta.helm.sh/release-name";
    static final String RELEASE_NAMESPACE = "meta.helm.sh/release-namespace";
    public static final String RESOURCE_POLICY = "helm.sh/resource-policy";

    static List<ReleaseObject> listOf(List<Json> stored) {
        return stored.stream().map(ReleaseObject::fromJson).toList();
    }

    static ReleaseObject fromJson(Json stored) {
        JsonArray parts = stored.asArray();
        Resource object = new Resource(parts.get(1).asObject());
        return new ReleaseObject(
                Kind.of(
                        object.apiVersion(),
                        object.kind(),
                        parts.get(0).asText(),
                        !object.namespace().isEmpty()),
                object.json());
    }

    Json toJson() {
        return JsonArray.of(type.plural(), json);
    }

    ReleaseObject with(JsonObject changed) {
        return new ReleaseObject(type, changed);
    }

    public String path() {
        return Client.path(type, key(), "");
    }

    /** The same for two versions of one object. */
    String identity() {
        return type.resource() + " " + key();
    }

    public boolean is(Kind<?> other) {
        return type.resource().equals(other.resource());
    }

    /** "default/web apps/v1, Kind=Deployment". */
    String longName() {
        return namespace() + "/" + name() + " " + fullKind();
    }

    String fullKind() {
        return type.group() + "/" + type.version() + ", Kind=" + kind();
    }

    /** With the label and annotations by which helm knows its own. */
    public ReleaseObject ownedBy(ObjectKey release) {
        return with(json.update(
                "metadata",
                metadata -> metadata.update("labels", labels -> asText(labels).with(MANAGED_BY, "Helm"))
                        .update(
                                "annotations",
                                annotations -> asText(annotations)
                                        .with(RELEASE_NAME, release.name())
                                        .with(RELEASE_NAMESPACE, release.namespace()))));
    }

    private static JsonObject asText(JsonObject values) {
        return values.mapValues((_key, value) -> value.isNull() ? Json.of("") : value);
    }
}
