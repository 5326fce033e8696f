package dev.kubesim.engine.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import org.jspecify.annotations.Nullable;

/** Names an object within its kind. The namespace is "" for a cluster-scoped one. */
public record ObjectKey(String namespace, String name) implements Comparable<ObjectKey> {
    public static ObjectKey clusterScoped(String name) {
        return new ObjectKey("", name);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static ObjectKey parse(String text) {
        int slash = text.indexOf('/');
        return slash < 0 ? clusterScoped(text) : new ObjectKey(text.substring(0, slash), text.substring(slash + 1));
    }

    @Override
    public int compareTo(ObjectKey other) {
        int byNamespace = namespace.equals(other.namespace) ? 0 : namespace.compareTo(other.namespace);
        return byNamespace != 0 ? byNamespace : name.compareTo(other.name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ObjectKey key && name.equals(key.name) && namespace.equals(key.namespace);
    }

    @Override
    public int hashCode() {
        return 31 * namespace.hashCode() + name.hashCode();
    }

    @JsonValue
    @Override
    public String toString() {
        return namespace.isEmpty() && name.indexOf('/') < 0 ? name : namespace + "/" + name;
    }
}
