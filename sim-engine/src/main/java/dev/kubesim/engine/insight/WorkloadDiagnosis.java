package dev.kubesim.engine.insight;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Why a workload does not have what it wants. */
final class WorkloadDiagnosis {
    /** Replicas mostly suffer alike, so this many are enough to find each kind of trouble. */
    private static final int MAX_PODS_EXAMINED = 50;

    private WorkloadDiagnosis() {}

    static List<Cause> of(Resource workload, Sources sources) {
        String title = workload.kind() + " " + workload.name();
        if (workload.kind().equals("CronJob")) {
            return sources.store().ownedBy(workload, Kinds.JOB).stream()
                    .max(Comparator.comparingLong(Resource::createdAtMillis))
                    .map(job -> of(job, sources))
                    .orElse(List.of());
        } else if (workload.isConditionTrue("Complete")) {
            return List.of();
        }
        List<Cause> causes = new ArrayList<>();
        workload.condition("ReplicaFailure")
                .filter(Condition::isTrue)
                .ifPresent(failure -> causes.add(Cause.of(workload, failure)));
        causes.addAll(ofPods(pods(workload, sources.store()), sources));
        Optional<Condition> failure = workload.condition("Failed")
                .filter(Condition::isTrue)
                .or(() -> workload.condition("Progressing")
                        .filter(progress -> progress.reason().equals("ProgressDeadlineExceeded")));
        if (failure.isPresent()) {
            return List.of(Cause.of(
                            workload,
                            failure.get().reason(),
                            title + ": " + failure.get().message())
                    .because(causes));
        }
        Workloads.Counts counts = Workloads.counts(workload);
        boolean lacking = workload.kind().equals("Job")
                ? counts.current() == 0 && !workload.spec().bool("suspend")
                : counts.ready() < counts.desired();
        if (causes.isEmpty() && (lacking || isBehind(workload))) {
            causes.addAll(ofController(workload, sources));
        }
        return causes.isEmpty() || !lacking
                ? causes
                : List.of(Cause.of(
                                workload,
                                "ReplicasUnavailable",
                                title + " has " + counts.ready() + " of its " + counts.desired() + " Pods")
                        .because(causes));
    }

    static List<Cause> ofPods(List<Pod> pods, Sources sources) {
        sources.kernel().meter().charge(1000L * pods.size());
        Map<String, Cause> distinct = new LinkedHashMap<>();
        pods.stream()
                .sorted(Comparator.comparing(Pod::isReady))
                .limit(MAX_PODS_EXAMINED)
                .flatMap(pod -> PodDiagnosis.of(pod, sources).stream())
                .forEach(cause -> distinct.putIfAbsent(cause.signature(), cause));
        return List.copyOf(distinct.values());
    }

    /** A Pod that has failed and been replaced is no longer a reason, except in a Job. */
    private static List<Pod> pods(Resource workload, StoreReader store) {
        List<Resource> owners =
                workload.kind().equals("Deployment") ? store.ownedBy(workload, Kinds.REPLICA_SET) : List.of(workload);
        return owners.stream()
                .flatMap(owner -> store.ownedBy(owner, Kinds.POD).stream())
                .filter(pod -> !pod.isFinished() || workload.kind().equals("Job"))
                .toList();
    }

    private static boolean isBehind(Resource workload) {
        return workload.spec().bool("paused") || (!workload.kind().equals("Job") && !workload.isObserved());
    }

    /** Its Pods are fine or absent, so what is missing is a controller's doing. */
    private static List<Cause> ofController(Resource workload, Sources sources) {
        List<Cause> causes = new ArrayList<>(Cause.ifStopped(
                new SystemComponent.Controller(
                        Ascii.toLowerCase(workload.kind()).replace("replicationcontroller", "replication")
                                + "-controller"),
                sources));
        if (workload.kind().equals("Deployment")) {
            causes.addAll(Cause.ifStopped(new SystemComponent.Controller("replicaset-controller"), sources));
        }
        Workloads.Counts counts = Workloads.counts(workload);
        if (workload.spec().bool("paused") && counts.updated() < counts.desired()) {
            causes.add(Cause.of(workload, "DeploymentPaused", "The rollout of " + workload.name() + " is paused"));
        }
        if (causes.isEmpty() && counts.ready() < counts.desired()) {
            Warnings.latest(workload, sources.store()).ifPresent(causes::add);
        }
        return causes;
    }
}
