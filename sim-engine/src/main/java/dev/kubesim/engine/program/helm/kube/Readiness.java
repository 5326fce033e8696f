package dev.kubesim.engine.program.helm.kube;

import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.DaemonSet;
import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.Job;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.model.Replicated;
import dev.kubesim.engine.model.StatefulSet;
import java.util.List;
import java.util.Optional;

/** How far an object has got, by the rules and in the words of kstatus, which {@code --wait} follows. */
record Readiness(State state, String message) {
    /** For how long a Pod may be unschedulable before it has failed. */
    static final long SCHEDULE_WINDOW_MILLIS = 15_000;

    static final Readiness CURRENT = new Readiness(State.CURRENT, "Resource is current");
    static final Readiness NOT_FOUND = new Readiness(State.NOT_FOUND, "Resource not found");
    static final Readiness UNKNOWN = new Readiness(State.UNKNOWN, "");

    enum State {
        CURRENT("Current"),
        IN_PROGRESS("InProgress"),
        FAILED("Failed"),
        TERMINATING("Terminating"),
        NOT_FOUND("NotFound"),
        UNKNOWN("Unknown");

        private final String word;

        State(String word) {
            this.word = word;
        }
    }

    /** Whether there is no more to wait for. */
    boolean isSettled() {
        return state == State.CURRENT || state == State.FAILED;
    }

    String describe() {
        return "status: " + state.word + ", message: " + message;
    }

    static Readiness failed(String message) {
        return new Readiness(State.FAILED, message);
    }

    private static Readiness current(String message) {
        return new Readiness(State.CURRENT, message);
    }

    private static Readiness inProgress(String message) {
        return new Readiness(State.IN_PROGRESS, message);
    }

    static Readiness of(ReleaseObject object, long nowMillis) {
        return ofAnyKind(object).orElseGet(() -> switch (object.type().resource()) {
            case "deployments.apps" -> ofDeployment(new Deployment(object.json()));
            case "statefulsets.apps" -> ofStatefulSet(new StatefulSet(object.json()));
            case "daemonsets.apps" -> ofDaemonSet(new DaemonSet(object.json()));
            case "replicasets.apps" -> ofReplicaSet(new ReplicaSet(object.json()));
            case "jobs.batch" -> ofStartedJob(new Job(object.json()));
            case "pods" -> ofPod(new Pod(object.json()), nowMillis);
            case "persistentvolumeclaims" -> ofClaim(object);
            case "customresourcedefinitions.apiextensions.k8s.io" -> ofDefinition(object);
            case "services" -> current("Service is ready");
            case "secrets", "configmaps", "cronjobs.batch" -> current("Resource is always ready");
            case "poddisruptionbudgets.policy" -> current("AllowedDisruptions has been computed.");
            default ->
                object.condition("Ready")
                        .map(ready -> ready.isTrue() ? current("Resource is Ready") : inProgress(ready.message()))
                        .orElse(CURRENT);
        });
    }

    /** A Job or a Pod must have ended; anything else need only exist. */
    static Readiness ofHook(ReleaseObject object) {
        if (object.is(Job.KIND)) {
            return ofEndedJob(new Job(object.json())).orElse(inProgress("Job in progress"));
        } else if (!object.is(Kinds.POD)) {
            return CURRENT;
        }
        return switch (new Pod(object.json()).phase()) {
            case "Succeeded" -> current("pod " + object.name() + " succeeded");
            case "Failed" -> failed("pod " + object.name() + " failed");
            default -> inProgress("Pod in progress");
        };
    }

    private static Optional<Readiness> ofAnyKind(ReleaseObject object) {
        long observed = object.status().longInteger("observedGeneration", object.generation());
        if (object.isTerminating()) {
            return Optional.of(new Readiness(State.TERMINATING, "Resource scheduled for deletion"));
        } else if (object.generation() > 0 && observed != object.generation()) {
            return Optional.of(inProgress(object.kind() + " generation is " + object.generation()
                    + ", but latest observed generation is " + observed));
        }
        return object.conditions().stream()
                .filter(condition -> condition.isTrue()
                        && (condition.type().equals("Reconciling")
                                || condition.type().equals("Stalled")))
                .findFirst()
                .map(condition -> condition.type().equals("Stalled")
                        ? failed(condition.message())
                        : inProgress(condition.message()));
    }

    private static Optional<Readiness> lacking(String what, int actual, int wanted) {
        return actual < wanted ? Optional.of(inProgress(what + ": " + actual + "/" + wanted)) : Optional.empty();
    }

    private static Optional<Readiness> surplus(Replicated workload) {
        int extra = workload.actualReplicas() - workload.replicas();
        return extra > 0 ? Optional.of(inProgress("Pending termination: " + extra)) : Optional.empty();
    }

    private static Readiness ofDeployment(Deployment deployment) {
        String progress =
                deployment.condition("Progressing").map(Condition::reason).orElse("");
        if (progress.equals("ProgressDeadlineExceeded")) {
            return failed("Progress deadline exceeded");
        }
        int wanted = deployment.replicas();
        int updated = deployment.status().integer("updatedReplicas");
        Readiness whenAllAreUp = deployment.hasProgressDeadline() && !progress.equals("NewReplicaSetAvailable")
                ? inProgress("ReplicaSet not Available")
                : deployment.isConditionTrue("Available")
                        ? current("Deployment is available. Replicas: " + deployment.actualReplicas())
                        : inProgress("Deployment not Available");
        return lacking("Replicas", deployment.actualReplicas(), wanted)
                .or(() -> lacking("Updated", updated, wanted))
                .or(() -> surplus(deployment))
                .or(() -> lacking("Available", deployment.availableReplicas(), updated))
                .or(() -> lacking("Ready", deployment.readyReplicas(), wanted))
                .orElse(whenAllAreUp);
    }

    private static Readiness ofStatefulSet(StatefulSet set) {
        if (!set.isRolling()) {
            return current("StatefulSet is using the ondelete update strategy");
        }
        return lacking("Replicas", set.actualReplicas(), set.replicas())
                .or(() -> lacking("Ready", set.readyReplicas(), set.replicas()))
                .or(() -> surplus(set))
                .orElseGet(() -> ofRevisions(set));
    }

    private static Readiness ofRevisions(StatefulSet set) {
        JsonObject status = set.status();
        if (set.spec().at("updateStrategy", "rollingUpdate").has("partition")) {
            int updated = status.integer("updatedReplicas");
            return lacking("updated", updated, set.replicas() - set.partition())
                    .orElse(current("Partition rollout complete. updated: " + updated));
        }
        return lacking("current", status.integer("currentReplicas"), set.replicas())
                .orElse(
                        status.string("currentRevision").equals(status.string("updateRevision"))
                                ? current("All replicas scheduled as expected. Replicas: " + set.actualReplicas())
                                : inProgress("Waiting for updated revision to match current"));
    }

    private static Readiness ofDaemonSet(DaemonSet set) {
        JsonObject status = set.status();
        if (!status.has("observedGeneration")) {
            return inProgress("DaemonSet status.observedGeneration not found");
        }
        int wanted = status.integer("desiredNumberScheduled");
        return lacking("Current", status.integer("currentNumberScheduled"), wanted)
                .or(() -> lacking("Updated", status.integer("updatedNumberScheduled"), wanted))
                .or(() -> lacking("Available", status.integer("numberAvailable"), wanted))
                .or(() -> lacking("Ready", status.integer("numberReady"), wanted))
                .orElse(current("All replicas scheduled as expected. Replicas: " + wanted));
    }

    private static Readiness ofReplicaSet(ReplicaSet set) {
        if (set.isConditionTrue("ReplicaFailure")) {
            return inProgress("Replica Failure condition. Check Pods");
        }
        return lacking("Labelled", set.status().integer("fullyLabeledReplicas"), set.replicas())
                .or(() -> lacking("Available", set.availableReplicas(), set.replicas()))
                .or(() -> lacking("Ready", set.readyReplicas(), set.replicas()))
                .or(() -> surplus(set))
                .orElse(current("ReplicaSet is available. Replicas: " + set.actualReplicas()));
    }

    private static Optional<Readiness> ofEndedJob(Job job) {
        String total = "/" + job.completions().orElse(job.parallelism());
        return job.ending()
                .map(ending -> ending.type().equals("Complete")
                        ? current("Job Completed. succeeded: " + job.status().integer("succeeded") + total)
                        : failed("Job Failed. failed: " + job.status().integer("failed") + total));
    }

    private static Readiness ofStartedJob(Job job) {
        JsonObject status = job.status();
        return ofEndedJob(job)
                .orElse(
                        status.has("startTime")
                                ? current("Job in progress. success:" + status.integer("succeeded") + ", active: "
                                        + status.integer("active") + ", failed: " + status.integer("failed"))
                                : inProgress("Job not started"));
    }

    /** The containers that keep a running Pod from being ready by crashing. */
    static List<String> crashing(Pod pod) {
        return pod.containerStatuses().stream()
                .filter(status -> pod.phase().equals("Running") && !pod.isReady())
                .filter(status -> status.state().waitingReason().equals("CrashLoopBackOff"))
                .map(ContainerStatus::name)
                .toList();
    }

    private static Readiness ofPod(Pod pod, long nowMillis) {
        if (pod.isFinished()) {
            return current(
                    pod.phase().equals("Succeeded")
                            ? "Pod has completed successfully"
                            : "Pod has completed, but not successfully");
        } else if (!crashing(pod).isEmpty()) {
            return failed("Containers in CrashLoop state: " + String.join(",", crashing(pod)));
        } else if (pod.phase().equals("Running")) {
            return pod.isReady() ? current("Pod is Ready") : inProgress("Pod is running but is not Ready");
        } else if (pod.condition("PodScheduled")
                .map(Condition::reason)
                .orElse("")
                .equals("Unschedulable")) {
            return nowMillis < pod.createdAtMillis() + SCHEDULE_WINDOW_MILLIS
                    ? inProgress("Pod has not been scheduled")
                    : failed("Pod could not be scheduled");
        }
        return inProgress("Pod is in the Pending phase");
    }

    private static Readiness ofClaim(ReleaseObject claim) {
        String phase = claim.status().string("phase", "unknown");
        return phase.equals("Bound") ? current("PVC is Bound") : inProgress("PVC is not Bound. phase: " + phase);
    }

    private static Readiness ofDefinition(ReleaseObject definition) {
        return definition
                .condition("NamesAccepted")
                .filter(accepted -> !accepted.isTrue())
                .map(refusal -> failed(refusal.message()))
                .orElse(
                        definition.isConditionTrue("Established")
                                ? current("CRD is established")
                                : inProgress("Install in progress"));
    }
}
