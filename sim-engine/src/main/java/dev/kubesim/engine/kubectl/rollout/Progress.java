package dev.kubesim.engine.kubectl.rollout;

import dev.kubesim.engine.model.Deployment;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;

/** How far a rollout has come, in kubectl's words. */
record Progress(String message, boolean done) {
    /** @param revision the one that a Deployment must be at, or 0 */
    static Progress of(Resource workload, long revision) {
        if (workload.kind().equals(Kinds.DEPLOYMENT.name())) {
            return ofDeployment(workload, revision);
        } else if (!workload.spec().object("updateStrategy").string("type").equals("RollingUpdate")) {
            throw new BadInputException("rollout status is only available for RollingUpdate strategy type");
        }
        return workload.kind().equals(Kinds.DAEMON_SET.name()) ? ofDaemonSet(workload) : ofStatefulSet(workload);
    }

    private static Progress ofDeployment(Resource deployment, long revision) {
        String running = deployment.annotations().string(Deployment.REVISION, "0");
        String subject = "deployment " + GoStrings.quote(deployment.name());
        if (revision > 0 && !running.equals(Long.toString(revision))) {
            throw new BadInputException(
                    "desired revision (" + revision + ") is different from the running revision (" + running + ")");
        } else if (!deployment.isObserved()) {
            return waiting("deployment spec update to be observed");
        } else if (deployment
                .condition("Progressing")
                .filter(condition -> condition.reason().equals("ProgressDeadlineExceeded"))
                .isPresent()) {
            throw new BadInputException(subject + " exceeded its progress deadline");
        }
        int desired = deployment.spec().integer("replicas");
        int updated = deployment.status().integer("updatedReplicas");
        int old = deployment.status().integer("replicas") - updated;
        int available = deployment.status().integer("availableReplicas");
        String finish = subject + " rollout to finish: ";
        if (updated < desired) {
            return waiting(finish + updated + " out of " + desired + " new replicas have been updated");
        } else if (old > 0) {
            return waiting(finish + old + " old replicas are pending termination");
        } else if (available < updated) {
            return waiting(finish + available + " of " + updated + " updated replicas are available");
        }
        return new Progress(subject + " successfully rolled out", true);
    }

    private static Progress ofDaemonSet(Resource daemonSet) {
        int desired = daemonSet.status().integer("desiredNumberScheduled");
        int updated = daemonSet.status().integer("updatedNumberScheduled");
        int available = daemonSet.status().integer("numberAvailable");
        String subject = "daemon set " + GoStrings.quote(daemonSet.name());
        if (!daemonSet.isObserved()) {
            return waiting("daemon set spec update to be observed");
        } else if (updated < desired) {
            return waiting(
                    subject + " rollout to finish: " + updated + " out of " + desired + " new pods have been updated");
        } else if (available < desired) {
            return waiting(
                    subject + " rollout to finish: " + available + " of " + desired + " updated pods are available");
        }
        return new Progress(subject + " successfully rolled out", true);
    }

    private static Progress ofStatefulSet(Resource statefulSet) {
        JsonObject status = statefulSet.status();
        JsonObject strategy = statefulSet.spec().object("updateStrategy");
        int desired = statefulSet.spec().integer("replicas");
        int updated = status.integer("updatedReplicas");
        if (!statefulSet.isObserved()) {
            return waiting("statefulset spec update to be observed");
        } else if (status.integer("readyReplicas") < desired) {
            return waiting((desired - status.integer("readyReplicas")) + " pods to be ready");
        } else if (strategy.has("rollingUpdate")) {
            int toUpdate = desired - strategy.object("rollingUpdate").integer("partition");
            return updated < toUpdate
                    ? waiting("partitioned roll out to finish: " + updated + " out of " + toUpdate
                            + " new pods have been updated")
                    : new Progress(
                            "partitioned roll out complete: " + updated + " new pods have been updated...", true);
        }
        String revision = status.string("updateRevision");
        return revision.equals(status.string("currentRevision"))
                ? new Progress(
                        "statefulset rolling update complete " + status.integer("currentReplicas")
                                + " pods at revision " + revision + "...",
                        true)
                : new Progress(
                        "waiting for statefulset rolling update to complete " + updated + " pods at revision "
                                + revision + "...",
                        false);
    }

    private static Progress waiting(String what) {
        return new Progress("Waiting for " + what + "...", false);
    }
}
