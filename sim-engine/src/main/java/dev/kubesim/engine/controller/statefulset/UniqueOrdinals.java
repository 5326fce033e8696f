package dev.kubesim.engine.controller.statefulset;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.StatefulSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** No two Pods of a StatefulSet run under one identity, not even while one of them is terminating. */
public record UniqueOrdinals(StoreReader store) implements Invariant {
    @Override
    public void check(Consumer<String> violations) {
        for (StatefulSet set : store.list(StatefulSet.KIND)) {
            Set<String> hostnames = new TreeSet<>();
            for (Pod pod : store.ownedBy(set, Kinds.POD)) {
                String hostname = pod.spec().string("hostname");
                if (!pod.isFinished() && set.ordinalOf(hostname) >= 0 && !hostnames.add(hostname)) {
                    violations.accept("StatefulSet " + set.key() + " runs " + hostname + " twice");
                }
            }
        }
    }
}
