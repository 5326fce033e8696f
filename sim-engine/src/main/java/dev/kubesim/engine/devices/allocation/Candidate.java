package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.devices.inventory.Pool;
import dev.kubesim.engine.model.Device;
import dev.kubesim.engine.model.DeviceId;
import dev.kubesim.engine.model.Holding;
import dev.kubesim.engine.model.Json;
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
    private boolean selected;
    private boolean available;
    private boolean tolerated;
    private boolean metFault;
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
                    .or(() -> Shares.shortage(
                            alternative.capacityRequests(), device, capacity -> inventory.consumed(id, capacity)));
            selected = mismatch.isEmpty();
            Optional<String> obstacle = mismatch.or(() -> taken).or(this::illness);
            Optional<String> taint = untoleratedTaint();
            available = obstacle.isEmpty();
            tolerated = taint.isEmpty();
            passedOverBecause = obstacle.or(() -> taint).orElse("");
        } catch (Undecidable e) {
            failure = e;
        }
        if (available) {
            device.capacities()
                    .forEach((name, capacity) -> amounts.put(
                            name,
                            Shares.amount(alternative.capacityRequests().get(name), capacity.asObject())
                                    .orElseThrow()));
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

    private Optional<String> illness() {
        return device.slice().isUnhealthy() ? Optional.of("its pool is unhealthy") : Optional.empty();
    }

    private Optional<String> untoleratedTaint() {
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

    /** Whether it is what the alternative asks for, even if it cannot be had. */
    boolean isSelected() {
        raiseFailure();
        return selected;
    }

    /** Whether it is selected, and other claims leave enough of it. */
    boolean isAvailable() {
        raiseFailure();
        return available;
    }

    boolean isTolerated() {
        return tolerated;
    }

    /** Whether the search must come to it: either to try it, or to learn that a selector fails on it. */
    boolean isWorthVisiting() {
        return available || failure != null;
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

    /** A fault of Kubernetes 1.34 outranks an ordinary reason, since nothing in the learner's files would explain it. */
    void noteFault(Supplier<String> why) {
        if (!metFault) {
            metFault = true;
            passedOverBecause = why.get();
        }
    }

    String passedOverBecause() {
        return passedOverBecause;
    }
}
