package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.model.Device;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.ResourceSlice;
import java.util.LinkedHashMap;
import java.util.Map;

/** What claims and one search have charged to the shared counters of one slice. */
final class CounterTally {
    private final ResourceSlice slice;
    private final Map<Device.Counter, Quantity> charged;
    private final Map<Device.Counter, Quantity> forfeited = new LinkedHashMap<>();

    CounterTally(ResourceSlice slice, Inventory inventory) {
        this.slice = slice;
        charged = inventory.consumedCounters(slice);
    }

    /** Charges for the device, unless that would leave a counter of the slice over its limit. */
    boolean charge(Candidate candidate) {
        candidate.counters().forEach((counter, amount) -> charged.merge(counter, amount, Quantity::plus));
        for (Map.Entry<Device.Counter, Quantity> use : charged.entrySet()) {
            Quantity limit =
                    slice.sharedCounter(use.getKey().set(), use.getKey().name());
            if (use.getValue().compareTo(limit) > 0) {
                explain(candidate, use.getKey(), use.getValue(), limit);
                refund(candidate);
                return false;
            }
        }
        return true;
    }

    private void explain(Candidate candidate, Device.Counter counter, Quantity total, Quantity limit) {
        Quantity needed = total.minus(forfeited.getOrDefault(counter, Quantity.ZERO));
        if (needed.compareTo(limit) > 0) {
            candidate.notePassedOver(
                    () -> "it would bring the shared counter " + counter + " to " + needed + " of " + limit);
        } else {
            candidate.noteFault(() -> "it would fit the shared counter " + counter + " with " + needed + " of " + limit
                    + ", but Kubernetes 1.34 also counts " + total.minus(needed)
                    + " for devices that it tried and did not take");
        }
    }

    void refund(Candidate candidate) {
        candidate.counters().forEach((counter, amount) -> charged.merge(counter, amount, Quantity::minus));
    }

    /** Leaves the charge for a device that was not taken in place for the rest of the search, as 1.34 does. */
    void forfeit(Candidate candidate) {
        candidate.counters().forEach((counter, amount) -> forfeited.merge(counter, amount, Quantity::plus));
    }
}
