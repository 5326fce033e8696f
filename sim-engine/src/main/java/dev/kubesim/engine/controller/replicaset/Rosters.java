package dev.kubesim.engine.controller.replicaset;

import com.google.common.collect.Multiset;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.workload.Ownership;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.ReplicaSet;
import dev.kubesim.engine.model.Resource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The rosters of the large sets, which follow the store. They are derived from it, and a roster that is missing is built
 * again, so snapshots do not hold them.
 */
final class Rosters {
    /** Reading fewer Pods than this on each pass costs less than remembering them. */
    static final int SMALLEST_KEPT = 32;

    private final Map<String, Roster> byUid = new LinkedHashMap<>();

    Rosters(ApiServer server, Kind<ReplicaSet> kind) {
        server.onChange(Kinds.POD, this::follow);
        server.onChange(kind, change -> {
            if (change.isDeletion()) {
                byUid.remove(new Resource(change.latest()).uid());
            }
        });
    }

    /** Adopts and releases Pods where need be, and runs a pass with a roster that follows its writes. */
    Outcome withRosterOf(ReplicaSet set, Api api, Function<Roster, Outcome> pass) {
        Roster roster = byUid.remove(set.uid());
        if (roster == null || !roster.isValidFor(set)) {
            roster = new Roster(set, Ownership.claim(set, Kinds.POD, api));
        }
        byUid.put(set.uid(), roster);
        try {
            return pass.apply(roster);
        } finally {
            if (roster.size() < SMALLEST_KEPT) {
                byUid.remove(set.uid());
            }
        }
    }

    /** Adds each node's name as often as the set controls an active Pod on it. */
    void countByNode(KubeObject set, Api api, Multiset<String> nodes) {
        // A set that is being deleted releases nothing, so it may control Pods that are not on its roster.
        Roster roster = set.isTerminating() ? null : byUid.get(set.uid());
        if (roster != null) {
            nodes.addAll(roster.byNode());
        } else {
            api.ownedBy(set, Kinds.POD).stream().filter(Pod::isActive).forEach(pod -> nodes.add(pod.nodeName()));
        }
    }

    private void follow(Change change) {
        if (byUid.isEmpty()) {
            return;
        }
        JsonObject before = change.before();
        if (before != null) {
            rosterOf(new Pod(before)).ifPresent(roster -> roster.remove(change.key()));
        }
        Pod pod = new Pod(change.latest());
        if (change.isDeletion()) {
            return;
        }
        if (pod.controller().isPresent()) {
            rosterOf(pod).ifPresent(roster -> roster.add(pod));
        } else {
            byUid.values().forEach(roster -> roster.noteOrphan(pod));
        }
    }

    private Optional<Roster> rosterOf(Pod pod) {
        return pod.controller().map(owner -> byUid.get(owner.uid()));
    }
}
