package dev.kubesim.engine.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A served resource, and the view through which its objects are read. */
public final class Kind<T extends KubeObject> {
    private final String group;
    private final String version;
    private final String name;
    private final String plural;
    private final boolean namespaced;
    private final Function<JsonObject, T> view;
    private final String apiVersion;
    private final String resource;

    private Kind(String apiVersion, String name, String plural, boolean namespaced, Function<JsonObject, T> view) {
        int slash = apiVersion.indexOf('/');
        this.group = slash < 0 ? "" : apiVersion.substring(0, slash);
        this.version = apiVersion.substring(slash + 1);
        this.name = name;
        this.plural = plural;
        this.namespaced = namespaced;
        this.view = view;
        this.apiVersion = apiVersion;
        // Interned, since every write compares kinds many times.
        this.resource = (group.isEmpty() ? plural : plural + "." + group).intern();
    }

    public static Kind<Resource> of(String apiVersion, String name, String plural, boolean namespaced) {
        return new Kind<>(apiVersion, name, plural, namespaced, Resource::new);
    }

    /** The same resource, read through another view. */
    public <V extends KubeObject> Kind<V> as(Function<JsonObject, V> otherView) {
        return new Kind<>(apiVersion, name, plural, namespaced, otherView);
    }

    public T view(JsonObject json) {
        return view.apply(json);
    }

    /** An object of this kind that has only these metadata. */
    public JsonObject newObject(JsonObject metadata) {
        return JsonObject.of("apiVersion", apiVersion, "kind", name, "metadata", metadata);
    }

    public JsonObject newObject(ObjectKey key) {
        return newObject(JsonObject.of("name", key.name()).withUnlessEmpty("namespace", key.namespace()));
    }

    public String group() {
        return group;
    }

    public String version() {
        return version;
    }

    public String apiVersion() {
        return apiVersion;
    }

    /** As in the {@code kind} field: "Deployment". */
    public String name() {
        return name;
    }

    public String plural() {
        return plural;
    }

    public boolean isNamespaced() {
        return namespaced;
    }

    /** What identifies it whatever the version or view: "pods", "deployments.apps". */
    public String resource() {
        return resource;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Kind<?> kind && hashCode() == kind.hashCode() && resource.equals(kind.resource);
    }

    @Override
    public int hashCode() {
        return resource.hashCode();
    }

    @Override
    public String toString() {
        return resource;
    }
}
