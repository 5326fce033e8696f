package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.StorageClass;
import dev.kubesim.engine.scheduler.framework.NodeFilter;
import dev.kubesim.engine.scheduler.framework.NodeInfo;
import dev.kubesim.engine.scheduler.framework.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds, for one Pod and each node, a volume or a provisioner for every claim. */
final class VolumeFilter implements NodeFilter {

    private record Plan(
            Map<PersistentVolume, PersistentVolumeClaim> matches,
            List<PersistentVolumeClaim> toProvision,
            List<String> unserved) {}

    private final StoreReader store;
    private final List<PersistentVolumeClaim> bound;
    private final List<PersistentVolumeClaim> waiting;
    private final List<PersistentVolume> candidates;

    VolumeFilter(List<PersistentVolumeClaim> claims, StoreReader store) {
        this.store = store;
        bound = claims.stream().filter(PersistentVolumeClaim::isFullyBound).toList();
        // The smallest claims choose first and take the smallest volumes, which leaves the large for the large.
        waiting = claims.stream()
                .filter(claim -> !claim.isFullyBound())
                .sorted(Comparator.comparing(PersistentVolumeClaim::request))
                .toList();
        candidates = waiting.isEmpty()
                ? List.of()
                : store.list(PersistentVolume.KIND).stream()
                        .filter(volume -> waiting.stream().anyMatch(volume::suits))
                        .sorted(Comparator.comparing(PersistentVolume::capacity))
                        .toList();
    }

    @Override
    public Verdict check(NodeInfo node) {
        Map<String, String> problems = new LinkedHashMap<>();
        for (PersistentVolumeClaim claim : bound) {
            String subject = "volume " + claim.volumeName() + " of claim " + claim.name();
            Optional<PersistentVolume> volume = store.find(PersistentVolume.KIND, claim.volumeKey());
            if (volume.isEmpty()) {
                problems.put(
                        "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)",
                        subject + " does not exist");
            } else if (!volume.get().isReachableFrom(node.node())) {
                problems.put(
                        "node(s) didn't match PersistentVolume's node affinity",
                        subject + " cannot be reached from here");
            }
        }
        List<String> unserved = plan(node).unserved();
        if (!unserved.isEmpty()) {
            problems.put(
                    "node(s) didn't find available persistent volumes to bind",
                    "no volume is free or can be provisioned here for " + unserved);
        }
        return problems.isEmpty()
                ? Verdict.FITS
                : new Verdict(
                        Verdict.Code.UNRESOLVABLE,
                        List.copyOf(problems.keySet()),
                        () -> String.join("; ", problems.values()));
    }

    private Plan plan(NodeInfo node) {
        Plan plan = new Plan(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
        for (PersistentVolumeClaim claim : waiting) {
            Optional<PersistentVolume> match =
                    claim.selectedNode().isEmpty() ? match(claim, node, plan) : Optional.empty();
            if (match.isPresent()) {
                plan.matches().put(match.get(), claim);
            } else if (canProvision(claim, node)) {
                plan.toProvision().add(claim);
            } else {
                plan.unserved().add(claim.name());
            }
        }
        return plan;
    }

    private Optional<PersistentVolume> match(PersistentVolumeClaim claim, NodeInfo node, Plan plan) {
        boolean promised = candidates.stream().anyMatch(volume -> volume.isReservedFor(claim));
        return candidates.stream()
                .filter(volume -> promised ? volume.isReservedFor(claim) : volume.suits(claim))
                .filter(volume -> !plan.matches().containsKey(volume) && volume.isReachableFrom(node.node()))
                .findFirst();
    }

    private boolean canProvision(PersistentVolumeClaim claim, NodeInfo node) {
        return (claim.selectedNode().isEmpty() || claim.selectedNode().equals(node.name()))
                && store.find(StorageClass.KIND, claim.classKey())
                        .filter(found -> found.canProvision() && found.allows(node.node()))
                        .isPresent();
    }

    @Override
    public void reserve(NodeInfo node, Api api) {
        Plan plan = plan(node);
        plan.matches().forEach((volume, claim) -> {
            if (!volume.isReservedFor(claim)) {
                api.update(PersistentVolume.KIND, volume.boundTo(claim));
            }
        });
        for (PersistentVolumeClaim claim : plan.toProvision()) {
            api.update(
                    PersistentVolumeClaim.KIND,
                    claim.json()
                            .update(
                                    "metadata",
                                    metadata -> metadata.with(
                                            "annotations",
                                            claim.annotations()
                                                    .with(PersistentVolumeClaim.SELECTED_NODE, node.name()))));
        }
    }
}
