package dev.kubesim.engine.verify.mutation;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A lab's objects at one moment, without those that every cluster has. */
public final class LabObjects {
    private static final List<Kind<?>> WORKLOADS = List.of(
            Kinds.DEPLOYMENT,
            Kinds.STATEFUL_SET,
            Kinds.DAEMON_SET,
            Kinds.REPLICA_SET,
            Kinds.CRON_JOB,
            Kinds.JOB,
            Kinds.POD);

    private final SortedMap<String, Target> byName = new TreeMap<>();
    private final Map<String, Target> byUid = new TreeMap<>();

    public LabObjects(StoreReader store) {
        for (Kind<Resource> kind : store.kinds()) {
            store.list(kind).stream()
                    .map(object -> new Target(kind, object))
                    .filter(LabObjects::isTheLabsOwn)
                    .forEach(target -> {
                        byName.put(target.name(), target);
                        byUid.put(target.object().uid(), target);
                    });
        }
    }

    private static boolean isTheLabsOwn(Target target) {
        Resource object = target.object();
        return !target.is(Kinds.EVENT)
                && !target.is(Kinds.LEASE)
                && !object.isTerminating()
                && !object.namespace().startsWith("kube-")
                && !object.labels().has("kubernetes.io/bootstrapping");
    }

    Stream<Target> all() {
        return byName.values().stream();
    }

    Stream<Target> of(Kind<?>... kinds) {
        return all().filter(target -> Stream.of(kinds).anyMatch(target::is));
    }

    Optional<Target> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Those that nothing else controls, bare Pods among them. */
    Stream<Target> workloads() {
        return of(WORKLOADS.toArray(Kind<?>[]::new))
                .filter(target -> target.object().controller().isEmpty());
    }

    List<Target> podsOf(Target workload) {
        return of(Kinds.POD)
                .filter(pod -> workloadOf(pod).name().equals(workload.name()))
                .toList();
    }

    /** Kubernetes' own controllers nest two deep. */
    private Target workloadOf(Target pod) {
        return controllerOf(controllerOf(pod));
    }

    private Target controllerOf(Target target) {
        return target.object().controller().map(owner -> byUid.get(owner.uid())).orElse(target);
    }
}
