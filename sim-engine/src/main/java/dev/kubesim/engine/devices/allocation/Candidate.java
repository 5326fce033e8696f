package dev.kubesim.engine.devices.allocation;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.devices.inventory.Device;
import dev.kubesim.engine.devices.inventory.DeviceId;
import dev.kubesim.engine.devices.inventory.Holding;
import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.devices.inventory.Pool;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A device considered for one alternative, judged against what claims already hold. */
final class Candidate {
    private final Alternative alternative;
    private final Pool pool;
    private final Device device;
    private final DeviceId id;
    private final Map<Device.Counter, Quantity> counters;
    private final List<Json> constrainedValues;
    private final SortedMap<String, Quantity> amounts = new TreeMap<>();
    private final SortedMap<String, Quantity> free = new TreeMap<>();
    private boolean selected;
    private boolean usable;
    private @Nullable Undecidable failure;
    private String passedOverBecause = "";

    Candidate(Alternative alternative, Pool pool, Device device, Inventory inventory) {
        this.alternative = alternative;
        this.pool = pool;
        this.device = device;
        id = device.id();
        counters = device.consumedCounters();
        constrainedValues = alternative.constraints().stream()
                .map(constraint -> device.attribute(constraint.attribute()))
                .toList();
        Optional<String> taken = alternative.isAdministrative() ? Optional.empty() : taken(inventory.holdings(id));
        try {
            // A selector is not run on a device that is taken, so it cannot fail there; "All" must know every match.
            Optional<String> mismatch = taken.filter(unused -> !alternative.wantsAll())
                    .or(() -> alternative.unmetSelector(device))
                    .or(() -> shortage(inventory));
            selected = mismatch.isEmpty();
            passedOverBecause = mismatch.or(() -> taken).or(this::defect).orElse("");
            usable = passedOverBecause.isEmpty();
        } catch (Undecidable e) {
            failure = e;
        }
    }

    private Optional<String> taken(List<Holding> holdings) {
        for (Holding holding : holdings) {
            if (!holding.isShare() || !device.isShareable()) {
                return Optional.of("it is allocated to claim " + holding.claim());
            } else if (!holding.isSoundShareOf(device)) {
                return Optional.of(
                        "the share that claim " + holding.claim() + " holds does not agree with its capacities");
            }
        }
        return Optional.empty();
    }

    private Optional<String> shortage(Inventory inventory) {
        JsonObject requests = alternative.capacityRequests();
        for (String name : requests.keys()) {
            if (!device.capacities().has(name)) {
                return Optional.of("it has no capacity " + name);
            }
        }
        for (String name : device.capacities().keys()) {
            Quantity amount = Shares.amount(
                            requests.get(name), device.capacities().object(name))
                    .orElse(null);
            Quantity left = device.capacity(name).minus(inventory.consumed(id, name));
            if (amount == null || (amount.signum() < 0 && device.isShareable())) {
                return Optional.of("its request policy does not allow " + requests.string(name) + " of " + name);
            } else if (amount.compareTo(left) > 0) {
                return Optional.of("it has " + left + " of " + name + " left, and the request takes " + amount);
            }
            amounts.put(name, amount);
            free.put(name, left);
        }
        return Optional.empty();
    }

    private Optional<String> defect() {
        if (device.slice().isUnhealthy()) {
            return Optional.of("its pool is unhealthy");
        }
        return device.taints().stream()
                .filter(taint -> !alternative.tolerates(taint))
                .findFirst()
                .map(taint -> "the request does not tolerate its taint " + taint);
    }

    Alternative alternative() {
        return alternative;
    }

    Pool pool() {
        return pool;
    }

    Device device() {
        return device;
    }

    DeviceId id() {
        return id;
    }

    Map<Device.Counter, Quantity> counters() {
        return counters;
    }

    /** Its value for the attribute of one of the alternative's constraints, or null. */
    Json valueFor(Constraint constraint) {
        return constrainedValues.get(alternative.constraints().indexOf(constraint));
    }

    /** What it would take of each capacity. */
    SortedMap<String, Quantity> amounts() {
        return amounts;
    }

    /** What other claims leave of a capacity. */
    Quantity free(String capacity) {
        return requireNonNull(free.get(capacity));
    }

    /** Whether it is what the alternative asks for, even if it cannot be had. */
    boolean isSelected() {
        raiseFailure();
        return selected;
    }

    boolean isUsable() {
        raiseFailure();
        return usable;
    }

    /** Whether the search must come to it: either to try it, or to learn that a selector fails on it. */
    boolean isWorthVisiting() {
        return usable || failure != null;
    }

    boolean hasFailure() {
        return failure != null;
    }

    private void raiseFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    /** Keeps the first reason. */
    void notePassedOver(Supplier<String> why) {
        if (passedOverBecause.isEmpty()) {
            passedOverBecause = why.get();
        }
    }

    String passedOverBecause() {
        return passedOverBecause;
    }
}
