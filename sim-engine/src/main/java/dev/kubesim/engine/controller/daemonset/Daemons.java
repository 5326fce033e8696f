package dev.kubesim.engine.controller.daemonset;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.workload.Availability;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.controller.workload.PodControl;
import dev.kubesim.engine.controller.workload.Revisions;
import dev.kubesim.engine.model.ControllerRevision;
import dev.kubesim.engine.model.DaemonSet;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One pass over a DaemonSet: put each node right, and if all were, move the rollout on. */
final class Daemons {
    /** Kubernetes' BurstReplicas for DaemonSets: the most Pods that one pass creates. */
    private static final int BURST = 250;

    private static final Comparator<Pod> BEST_FIRST = Comparator.comparing((Pod pod) -> !pod.isBound())
            .thenComparingLong(Pod::createdAtMillis)
            .thenComparing(Pod::name);

    private final DaemonSet set;
    private final FailureBackOff backOff;
    private final Api api;
    private final Revisions revisions;
    private final String hash;
    private final DaemonTemplate template;
    private final Availability availability;
    private final List<Node> nodes;
    private final Set<String> eligible;
    private final ListMultimap<String, Pod> podsByNode =
            MultimapBuilder.treeKeys().arrayListValues().build();
    private Outcome outcome = Outcome.done();
    private int writes;

    Daemons(DaemonSet set, FailureBackOff backOff, Api api) {
        this.set = set;
        this.backOff = backOff;
        this.api = api;
        this.revisions = new Revisions(set, ControllerRevision.HASH, api);
        this.hash = revisions.latest().labels().string(ControllerRevision.HASH);
        this.template = DaemonTemplate.of(set, hash);
        this.availability = Availability.of(set, api);
        this.nodes = api.list(Kinds.NODE);
        this.eligible =
                nodes.stream().filter(template::shouldStartOn).map(Node::name).collect(toImmutableSet());
        readPods();
    }

    private void readPods() {
        podsByNode.clear();
        Ownership.claim(set, Kinds.POD, api).stream()
                .sorted(BEST_FIRST)
                .forEach(pod -> podsByNode.put(DaemonTemplate.targetOf(pod), pod));
    }

    Outcome sync() {
        try {
            nodes.forEach(this::manage);
            podsByNode.entries().stream()
                    .filter(entry -> !entry.getValue().isBound()
                            && api.find(Kinds.NODE, ObjectKey.clusterScoped(entry.getKey()))
                                    .isEmpty())
                    .forEach(entry -> delete(entry.getValue(), "its node does not exist"));
            if (writes == 0 && set.isRolling()) {
                roll();
            }
        } finally {
            readPods();
            writeStatus();
        }
        Set<String> inUse = podsByNode.values().stream().map(Daemons::hashOf).collect(toImmutableSet());
        revisions.trim(revision -> inUse.contains(hashOf(revision)));
        return outcome.orSooner(availability.nextChange(podsByNode.values()));
    }

    private void manage(Node node) {
        List<Pod> pods = podsByNode.get(node.name());
        if (pods.isEmpty()) {
            if (eligible.contains(node.name())) {
                create(node.name(), "the node is eligible and has none");
            }
        } else if (!template.mayStayOn(node)) {
            pods.forEach(pod -> delete(pod, "the node's labels or taints no longer suit it"));
        } else {
            pods.stream()
                    .filter(pod -> pod.isFinished() && !pod.isTerminating())
                    .forEach(this::replaceEnded);
            removeDuplicates(pods.stream().filter(Pod::isActive).toList());
        }
    }

    private void replaceEnded(Pod pod) {
        long allowedAt = backOff.endsAt(set, pod.nodeName());
        if (api.now() < allowedAt) {
            outcome = outcome.orSooner(Outcome.requeueAt(allowedAt));
            return;
        }
        backOff.lengthen(set, pod.nodeName(), api.now());
        String where = " daemon pod " + pod.key() + " on node " + pod.nodeName();
        if (pod.phase().equals("Failed")) {
            api.recordWarning(set, "FailedDaemonPod", "Found failed" + where + ", will try to kill it");
        } else {
            api.recordNormal(set, "SucceededDaemonPod", "Found succeeded" + where + ", will try to delete it");
        }
        delete(pod, "it has ended as " + pod.phase());
    }

    /** During a surge a node has an old and a new Pod, until the new one is available or the old one is not ready. */
    private void removeDuplicates(List<Pod> active) {
        if (active.size() <= 1) {
            return;
        }
        boolean surges = set.maxSurge(eligible.size()) > 0;
        Optional<Pod> updated = active.stream().filter(this::isUpdated).findFirst();
        Optional<Pod> old = active.stream()
                .filter(pod -> !isUpdated(pod))
                .findFirst()
                .filter(pod -> updated.isEmpty() || (pod.isReady() && !availability.includes(updated.get())));
        List<Pod> kept = surges ? Stream.concat(updated.stream(), old.stream()).toList() : active.subList(0, 1);
        active.stream().filter(pod -> !kept.contains(pod)).forEach(pod -> delete(pod, "another Pod serves its node"));
    }

    private void roll() {
        int maxSurge = set.maxSurge(eligible.size());
        int limit = maxSurge > 0 ? maxSurge : set.maxUnavailable(eligible.size());
        int inProgress = 0;
        List<Pod> candidates = new ArrayList<>();
        for (Node node : nodes) {
            List<Pod> pods =
                    podsByNode.get(node.name()).stream().filter(Pod::isActive).toList();
            if (pods.size() != 1 || isUpdated(pods.get(0))) {
                boolean settled = pods.size() == 1 && (maxSurge > 0 || availability.includes(pods.get(0)));
                inProgress += settled || (pods.isEmpty() && !eligible.contains(node.name())) ? 0 : 1;
            } else if (availability.includes(pods.get(0))) {
                candidates.add(pods.get(0));
            } else {
                replace(pods.get(0), maxSurge > 0, "the old Pod there is not available anyway");
                inProgress += maxSurge > 0 ? 0 : 1;
            }
        }
        String why = "it is out of date, " + (maxSurge > 0 ? "maxSurge" : "maxUnavailable") + " is " + limit + ", and "
                + inProgress + " nodes are being updated";
        candidates.stream().limit(Math.max(0, limit - inProgress)).forEach(pod -> replace(pod, maxSurge > 0, why));
    }

    private void replace(Pod old, boolean surging, String why) {
        String node = DaemonTemplate.targetOf(old);
        if (!surging) {
            delete(old, why);
        } else if (eligible.contains(node)) {
            create(node, why);
        }
    }

    private void create(String node, String why) {
        if (writes++ < BURST) {
            explain("Created", PodControl.create(set, template.pinnedTo(node), api), why);
        }
    }

    private void delete(Pod pod, String why) {
        if (!pod.isTerminating()) {
            writes++;
            PodControl.delete(set, pod, api);
            explain("Deleted", pod, why);
        }
    }

    private void explain(String action, Pod pod, String why) {
        String node = DaemonTemplate.targetOf(pod);
        api.decide(
                set,
                action + " Pod " + pod.name() + " for " + node + ": " + why,
                JsonObject.of("pod", pod.name(), "node", node, "eligibleNodes", eligible.size()));
    }

    private static String hashOf(KubeObject object) {
        return object.labels().string(ControllerRevision.HASH);
    }

    private boolean isUpdated(Pod pod) {
        return hashOf(pod).equals(hash);
    }

    private void writeStatus() {
        List<String> occupied =
                nodes.stream().map(Node::name).filter(podsByNode::containsKey).toList();
        List<Pod> scheduled = occupied.stream()
                .filter(eligible::contains)
                .map(node -> podsByNode.get(node).get(0))
                .toList();
        long available = scheduled.stream().filter(availability::includes).count();
        api.updateStatus(
                DaemonSet.KIND,
                set,
                set.status()
                        .with("observedGeneration", set.generation())
                        .with("desiredNumberScheduled", eligible.size())
                        .with("currentNumberScheduled", scheduled.size())
                        .with("numberMisscheduled", occupied.size() - scheduled.size())
                        .with(
                                "numberReady",
                                scheduled.stream().filter(Pod::isReady).count())
                        .withUnlessEmpty(
                                "updatedNumberScheduled",
                                scheduled.stream().filter(this::isUpdated).count())
                        .withUnlessEmpty("numberAvailable", available)
                        .withUnlessEmpty("numberUnavailable", eligible.size() - available)
                        .withUnlessEmpty("collisionCount", revisions.collisions()));
    }
}
