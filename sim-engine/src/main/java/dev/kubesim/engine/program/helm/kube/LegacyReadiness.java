package dev.kubesim.engine.program.helm.kube;

import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.DaemonSet;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.model.StatefulSet;
import dev.kubesim.engine.model.Workload;
import dev.kubesim.engine.program.helm.run.HelmCall;
import dev.kubesim.engine.text.BadInputException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What {@code --wait=legacy} asks of an object, as helm 3 did. */
final class LegacyReadiness {
    private LegacyReadiness() {}

    static boolean isReady(HelmClient cluster, ReleaseObject object, boolean waitsForJobs) {
        Supplier<JsonObject> live = () -> cluster.get(object.path());
        return switch (object.type().resource()) {
            case "pods" -> new Pod(live.get()).isReady();
            case "jobs.batch" -> !waitsForJobs || isDone(new Job(live.get()));
            case "deployments.apps" -> isReady(cluster, new Deployment(live.get()));
            case "persistentvolumeclaims" ->
                live.get().object("status").string("phase").equals("Bound");
            case "services" -> isReady(new Service(live.get()));
            case "daemonsets.apps" -> isReady(new DaemonSet(live.get()));
            case "statefulsets.apps" -> isReady(new StatefulSet(live.get()));
            case "replicasets.apps", "replicationcontrollers" -> isReady(cluster, new ReplicaSet(live.get()));
            case "customresourcedefinitions.apiextensions.k8s.io" ->
                Readiness.of(object.with(live.get()), 0).isSettled();
            default -> true;
        };
    }

    /** The log's line and the error of a hook that has failed. */
    static BadInputException failureOf(HelmCall call, ReleaseObject hook) {
        if (hook.is(Kinds.POD)) {
            call.logError("pod failed", "pod", hook.name());
            return new BadInputException("pod " + hook.name() + " failed");
        }
        String reason = new Job(hook.json()).ending().map(Condition::reason).orElse("");
        call.logError("job failed", "job", hook.name(), "reason", reason);
        return new BadInputException("job " + hook.name() + " failed: " + reason);
    }

    private static boolean isDone(Job job) {
        if (job.status().integer("failed") > job.backoffLimit()) {
            throw new BadInputException("job is failed: " + job.key());
        }
        return job.status().integer("succeeded") >= job.completions().orElse(0);
    }

    private static boolean isReady(HelmClient cluster, Deployment deployment) {
        return deployment.isPaused()
                || (deployment.isObserved()
                        && selected(cluster, ReplicaSet.KIND, deployment)
                                .filter(set -> set.isControlledBy(deployment)
                                        && set.templateWithoutHash().equals(deployment.template()))
                                .anyMatch(set -> set.isObserved() && set.readyReplicas() >= deployment.minAvailable()));
    }

    private static boolean isReady(HelmClient cluster, ReplicaSet set) {
        return set.isObserved() && selected(cluster, Kinds.POD, set).allMatch(Pod::isReady);
    }

    static <T extends KubeObject> Stream<T> selected(HelmClient cluster, Kind<T> kind, Workload owner) {
        return cluster.client().list(kind, owner.namespace(), owner.selector().toString(), "").stream()
                .map(kind::view);
    }

    private static boolean isReady(Service service) {
        return !service.serviceSpec().isLoadBalancer()
                || !service.spec().array("externalIPs").isEmpty()
                || service.status().object("loadBalancer").has("ingress");
    }

    private static boolean isReady(DaemonSet set) {
        int wanted = set.status().integer("desiredNumberScheduled");
        return set.isObserved()
                && (!set.isRolling()
                        || (set.status().integer("updatedNumberScheduled") == wanted
                                && set.status().integer("numberReady") >= wanted - set.maxUnavailable(wanted)));
    }

    private static boolean isReady(StatefulSet set) {
        JsonObject status = set.status();
        return set.isObserved()
                && (!set.isRolling()
                        || (status.integer("updatedReplicas") >= set.replicas() - set.partition()
                                && set.readyReplicas() == set.replicas()
                                && (set.partition() > 0
                                        || status.string("currentRevision").equals(status.string("updateRevision")))));
    }
}
