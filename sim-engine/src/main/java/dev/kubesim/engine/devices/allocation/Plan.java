package dev.kubesim.engine.devices.allocation;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.devices.inventory.Claim;
import dev.kubesim.engine.devices.inventory.Device;
import dev.kubesim.engine.devices.inventory.DeviceId;
import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.devices.inventory.Slice;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.Quantity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The devices that a search has picked so far, and what they rule out. */
final class Plan {
    private final Inventory inventory;
    private final List<Candidate> picks = new ArrayList<>();
    private final Map<String, Map<Device.Counter, Quantity>> committedCounters = new LinkedHashMap<>();

    Plan(Inventory inventory) {
        this.inventory = inventory;
    }

    List<Candidate> picks() {
        return picks;
    }

    List<Candidate> picksOf(Claim claim) {
        return picks.stream()
                .filter(pick -> pick.alternative().claim().equals(claim))
                .toList();
    }

    void push(Candidate candidate) {
        picks.add(candidate);
    }

    void truncate(int size) {
        picks.subList(size, picks.size()).clear();
    }

    /** Whether the device is still there to be had beside the earlier picks. */
    boolean hasRoomFor(Candidate candidate) {
        return (candidate.device().isShareable() ? hasCapacityFor(candidate) : isUnpicked(candidate))
                && hasCountersFor(candidate);
    }

    private boolean isUnpicked(Candidate candidate) {
        Alternative wanting = candidate.alternative();
        for (Candidate pick : picks) {
            if (pick.id().equals(candidate.id())
                    && (!wanting.isAdministrative()
                            || pick.alternative().claim().equals(wanting.claim()))) {
                candidate.notePassedOver(() -> "it is needed for " + pick.alternative());
                return false;
            }
        }
        return true;
    }

    private boolean hasCapacityFor(Candidate candidate) {
        for (Map.Entry<String, Quantity> wanted : candidate.amounts().entrySet()) {
            Quantity left = picks.stream()
                    .filter(pick -> pick.id().equals(candidate.id()))
                    .map(pick -> pick.amounts().getOrDefault(wanted.getKey(), Quantity.ZERO))
                    .reduce(candidate.free(wanted.getKey()), Quantity::minus);
            if (wanted.getValue().compareTo(left) > 0) {
                candidate.notePassedOver(() -> "the Pod's other shares leave " + left + " of " + wanted.getKey()
                        + ", and the request takes " + wanted.getValue());
                return false;
            }
        }
        return true;
    }

    private boolean hasCountersFor(Candidate candidate) {
        if (candidate.counters().isEmpty()) {
            return true;
        }
        Slice slice = candidate.device().slice();
        Map<Device.Counter, Quantity> consumed = new LinkedHashMap<>(
                committedCounters.computeIfAbsent(slice.name(), name -> inventory.consumedCounters(slice)));
        Set<DeviceId> counted = new LinkedHashSet<>();
        for (Candidate pick : Iterables.concat(picks, List.of(candidate))) {
            if (pick.device().slice().name().equals(slice.name())
                    && counted.add(pick.id())
                    && inventory.holdings(pick.id()).isEmpty()) {
                pick.counters().forEach((counter, amount) -> consumed.merge(counter, amount, Quantity::plus));
            }
        }
        for (Map.Entry<Device.Counter, Quantity> use : consumed.entrySet()) {
            Quantity limit =
                    slice.sharedCounter(use.getKey().set(), use.getKey().name());
            if (use.getValue().compareTo(limit) > 0) {
                candidate.notePassedOver(() ->
                        "it would bring the shared counter " + use.getKey() + " to " + use.getValue() + " of " + limit);
                return false;
            }
        }
        return true;
    }

    boolean meetsConstraints(Candidate candidate) {
        for (Constraint constraint : candidate.alternative().constraints()) {
            Json value = candidate.valueFor(constraint);
            if (value.isNull()) {
                candidate.notePassedOver(
                        () -> "it lacks the attribute " + constraint.attribute() + " that a constraint names");
                return false;
            }
            for (Candidate pick : picks) {
                if (pick.alternative().claim().equals(candidate.alternative().claim())
                        && pick.alternative().constraints().contains(constraint)
                        && !constraint.allows(value, pick.valueFor(constraint))) {
                    candidate.notePassedOver(() -> "its " + constraint.attribute() + " is "
                            + value.asObject().valueAt(0) + ", and must "
                            + (constraint.distinct() ? "differ from" : "match") + " that of "
                            + pick.id().device());
                    return false;
                }
            }
        }
        return true;
    }
}
