package dev.kubesim.engine.scheduler.plugins;

import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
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
    private static final String NO_PROVISIONER = "kubernetes.io/no-provisioner";

    private record Plan(Map<Volume, VolumeClaim> matches, List<VolumeClaim> toProvision, List<String> unserved) {}

    private final StoreReader store;
    private final List<VolumeClaim> bound;
    private final List<VolumeClaim> waiting;
    private final List<Volume> candidates;

    VolumeFilter(List<VolumeClaim> claims, StoreReader store) {
        this.store = store;
        bound = claims.stream().filter(VolumeClaim::isBound).toList();
        // The smallest claims choose first and take the smallest volumes, which leaves the large for the large.
        waiting = claims.stream()
                .filter(claim -> !claim.isBound())
                .sorted(Comparator.comparing(VolumeClaim::size))
                .toList();
        candidates = waiting.isEmpty()
                ? List.of()
                : store.list(Volume.KIND).stream()
                        .filter(volume -> waiting.stream().anyMatch(volume::suits))
                        .sorted(Comparator.comparing(Volume::size))
                        .toList();
    }

    @Override
    public Verdict check(NodeInfo node) {
        Map<String, String> problems = new LinkedHashMap<>();
        for (VolumeClaim claim : bound) {
            String subject = "volume " + claim.volumeName() + " of claim " + claim.name();
            Optional<Volume> volume = store.find(Volume.KIND, ObjectKey.clusterScoped(claim.volumeName()));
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
        for (VolumeClaim claim : waiting) {
            Optional<Volume> match = claim.selectedNode().isEmpty() ? match(claim, node, plan) : Optional.empty();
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

    private Optional<Volume> match(VolumeClaim claim, NodeInfo node, Plan plan) {
        boolean promised = candidates.stream().anyMatch(volume -> volume.isPromisedTo(claim));
        return candidates.stream()
                .filter(volume -> promised ? volume.isPromisedTo(claim) : volume.suits(claim))
                .filter(volume -> !plan.matches().containsKey(volume) && volume.isReachableFrom(node.node()))
                .findFirst();
    }

    private boolean canProvision(VolumeClaim claim, NodeInfo node) {
        JsonObject storageClass = claim.storageClass(store).map(Resource::json).orElse(JsonObject.EMPTY);
        List<JsonObject> topologies = storageClass.objects("allowedTopologies");
        return (claim.selectedNode().isEmpty() || claim.selectedNode().equals(node.name()))
                && !storageClass.string("provisioner", NO_PROVISIONER).equals(NO_PROVISIONER)
                && (topologies.isEmpty()
                        || topologies.stream()
                                .anyMatch(term -> term.objects("matchLabelExpressions").stream()
                                        .allMatch(label -> label.strings("values").stream()
                                                .anyMatch(value -> value.equals(node.label(label.string("key")))))));
    }

    @Override
    public void reserve(NodeInfo node, Api api) {
        Plan plan = plan(node);
        plan.matches().forEach((volume, claim) -> {
            if (!volume.isPromisedTo(claim)) {
                api.update(Volume.KIND, volume.promisedTo(claim));
            }
        });
        for (VolumeClaim claim : plan.toProvision()) {
            api.update(
                    VolumeClaim.KIND,
                    claim.json()
                            .update(
                                    "metadata",
                                    metadata -> metadata.with(
                                            "annotations",
                                            claim.annotations().with(VolumeClaim.SELECTED_NODE, node.name()))));
        }
    }
}
