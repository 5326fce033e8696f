package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.ImmutableSortedSet;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The Pods that have not ended, by each ConfigMap, Secret and claim that their volumes name. */
final class VolumeUsers {
    private final PodManager pods;
    private final Map<String, SortedSet<String>> uidsBySubject = new LinkedHashMap<>();

    VolumeUsers(PodManager pods) {
        this.pods = pods;
        pods.all().stream().filter(worker -> !worker.stage().hasEnded()).forEach(worker -> add(worker.pod()));
    }

    void add(Pod pod) {
        subjectsOf(pod)
                .forEach(subject -> uidsBySubject
                        .computeIfAbsent(subject, unused -> new TreeSet<>())
                        .add(pod.uid()));
    }

    void remove(Pod pod) {
        subjectsOf(pod)
                .forEach(subject -> uidsBySubject.computeIfPresent(
                        subject, (unused, uids) -> uids.remove(pod.uid()) && uids.isEmpty() ? null : uids));
    }

    Stream<PodWorker> of(Kind<?> kind, ObjectKey key) {
        return uidsBySubject.getOrDefault(Projection.subject(kind, key), ImmutableSortedSet.of()).stream()
                .map(pods::get);
    }

    private static Stream<String> subjectsOf(Pod pod) {
        return Stream.concat(
                pod.volumes().stream().flatMap(volume -> Projection.subjectsOf(pod, volume)),
                pod.volumeClaims().stream().map(key -> Projection.subject(Kinds.PERSISTENT_VOLUME_CLAIM, key)));
    }
}
