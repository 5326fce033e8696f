package dev.kubesim.engine.devices.allocation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.devices.inventory.Pool;
import dev.kubesim.engine.model.Device;
import dev.kubesim.engine.model.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The devices that one node reaches, each judged once for each alternative that a search comes to. */
final class Offer {
    private final Inventory inventory;
    private final List<Pool> pools;
    private final List<Device> devices;
    private final Set<String> slicesToAttach = new LinkedHashSet<>();
    private final boolean dependsOnOrder;
    private final Map<Alternative, List<Candidate>> candidates = new LinkedHashMap<>();

    Offer(List<Request> requests, Node node, Inventory inventory) {
        this.inventory = inventory;
        pools = inventory.poolsOn(node);
        devices = pools.stream().flatMap(pool -> pool.devices().stream()).toList();
        devices.stream()
                .filter(Device::hasBindingConditions)
                .forEach(device -> slicesToAttach.add(device.slice().name()));
        dependsOnOrder = Plan.dependsOnOrder(
                requests.stream()
                        .flatMap(request -> request.alternatives().stream())
                        .toList(),
                devices);
    }

    Plan newPlan() {
        return new Plan(inventory);
    }

    /** See {@link Plan#dependsOnOrder}. */
    boolean dependsOnOrder() {
        return dependsOnOrder;
    }

    boolean hasSeveralSlices() {
        return devices.stream().map(device -> device.slice().name()).distinct().count() > 1;
    }

    /** How many devices the alternative takes here. */
    int size(Alternative alternative) {
        return alternative.wantsAll() ? choices(alternative, 0).size() : alternative.count();
    }

    /**
     * Every match for "All", and otherwise the devices that a search must come to.
     *
     * @param order 0 is by name, and each other number a fixed shuffle of the pools and of each pool's slices
     */
    List<Candidate> choices(Alternative alternative, int order) {
        if (alternative.wantsAll()) {
            checkPoolsAreWhole(alternative);
        }
        List<Candidate> choices = new ArrayList<>(candidatesOf(alternative));
        choices.removeIf(choice -> !(alternative.wantsAll() ? choice.isSelected() : choice.isWorthVisiting()));
        if (order > 0) {
            choices.sort(shuffled(order));
        }
        return choices;
    }

    /** Pools and slices whose devices must first be attached stay last. */
    private Comparator<Candidate> shuffled(int order) {
        Map<String, Long> ranks = new LinkedHashMap<>();
        Comparator<String> byRank = Comparator.comparing(name -> ranks.computeIfAbsent(
                name,
                unused -> Hashing.murmur3_128(order).hashString(name, UTF_8).asLong()));
        return Comparator.comparing((Candidate choice) -> choice.pool().hasBindingConditions())
                .thenComparing(choice -> choice.pool().id(), byRank)
                .thenComparing(choice ->
                        slicesToAttach.contains(choice.device().slice().name()))
                .thenComparing(choice -> choice.device().slice().name(), byRank);
    }

    private void checkPoolsAreWhole(Alternative alternative) {
        for (Pool pool : pools) {
            if (!pool.complete() || pool.duplicateName().isPresent()) {
                throw alternative.unsupported(alternative + ": asks for all devices, but resource pool " + pool.id()
                        + " is currently " + (pool.complete() ? "invalid" : "being updated"));
            }
        }
    }

    private List<Candidate> candidatesOf(Alternative alternative) {
        return candidates.computeIfAbsent(
                alternative,
                unused -> pools.stream()
                        .flatMap(pool -> pool.devices().stream()
                                .map(device -> new Candidate(alternative, pool, device, inventory)))
                        .toList());
    }

    /** After a search: each device that was considered and not taken, and why. */
    List<String> passedOver(List<Candidate> picks) {
        List<String> lines = new ArrayList<>();
        candidates.forEach((alternative, considered) -> {
            List<Candidate> refused = considered.stream()
                    .filter(candidate -> !candidate.passedOverBecause().isEmpty() && !picks.contains(candidate))
                    .toList();
            if (picks.stream().noneMatch(considered::contains)) {
                lines.add(alternative + " wants " + (alternative.wantsAll() ? "all that match" : alternative.count())
                        + ": the node reaches " + considered.size() + " device(s), and " + refused.size()
                        + " were passed over");
            }
            refused.forEach(candidate ->
                    lines.add(candidate.id() + " for " + alternative.name() + ": " + candidate.passedOverBecause()));
        });
        return lines;
    }
}
