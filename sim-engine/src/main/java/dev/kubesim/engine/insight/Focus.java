package dev.kubesim.engine.insight;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import java.util.List;

/**
 * The part of a cluster that an overview lists.
 *
 * @param namespace "" for all
 * @param skippedPods how many to pass over, to reach those that a large cluster's list leaves out
 */
public record Focus(String namespace, Search search, int skippedPods) {
    public static final Focus EVERYTHING = new Focus("", Search.of(""), 0);

    <T extends KubeObject> List<T> list(Kind<T> kind, StoreReader store) {
        return store.list(kind).stream().filter(object -> includes(object, "")).toList();
    }

    /** @param more what else the search may find it by */
    boolean includes(KubeObject object, String more) {
        return (namespace.isEmpty() || namespace.equals(object.namespace()))
                && search.finds(object.kind(), object.namespace() + "/" + object.name(), more);
    }
}
