package dev.kubesim.engine.network;

import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a Pod by its address. The index is built on first use, so a cluster where nothing connects pays nothing. */
final class PodAddresses {
    private final StoreReader store;
    private @Nullable SetMultimap<String, ObjectKey> index;

    PodAddresses(ApiServer server) {
        this.store = server.store();
        server.onChange(Kinds.POD, change -> {
            if (index != null && change.changed(json -> new Pod(json).ip())) {
                for (JsonObject version : change.versions()) {
                    index.remove(new Pod(version).ip(), change.key());
                }
                if (!change.isDeletion()) {
                    add(index, new Pod(change.latest()));
                }
            }
        });
    }

    /** A finished Pod still shows the address that it had, which may have been given out again. */
    Optional<Pod> find(String address) {
        if (index == null) {
            index = MultimapBuilder.treeKeys().treeSetValues().build();
            for (Pod pod : store.list(Kinds.POD)) {
                add(index, pod);
            }
        }
        return index.get(address).stream()
                .flatMap(key -> store.find(Kinds.POD, key).stream())
                .filter(pod -> !pod.isFinished())
                .max(Comparator.comparingLong(Pod::createdAtMillis));
    }

    private static void add(SetMultimap<String, ObjectKey> index, Pod pod) {
        if (!pod.ip().isEmpty() && !pod.usesHostNetwork()) {
            index.put(pod.ip(), pod.key());
        }
    }
}
