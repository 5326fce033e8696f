package dev.kubesim.engine.devices.allocation;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.Component;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.devices.inventory.PodClaims;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.model.Device;
import dev.kubesim.engine.model.DeviceId;
import dev.kubesim.engine.model.Holding;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.ResourceClaim;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Checks each of the scheduler's allocations as it is written: no device is given twice, and no capacity or counter is
 * overcommitted. A later look could not tell, since users may write allocations and shrink slices themselves.
 */
public final class AllocationAudit implements Invariant {
    private static final int MAX_VIOLATIONS = 10;

    private final StoreReader store;
    private final Inventory inventory;
    private final List<String> violations = new ArrayList<>();

    /** The inventory must have been built first, so that it has seen each change before the audit does. */
    public AllocationAudit(ApiServer server, Inventory inventory) {
        this.store = server.store();
        this.inventory = inventory;
        server.onChange(Kinds.POD, change -> {
            if (change.writer().equals(Component.SCHEDULER.user().name())
                    && change.changed(json -> new Pod(json).nodeName())
                    && !change.isDeletion()) {
                checkBinding(new Pod(change.latest()));
            }
        });
        server.onChange(ResourceClaim.KIND, change -> {
            if (change.writer().equals(Component.SCHEDULER.user().name())
                    && change.changed(json -> new ResourceClaim(json).allocation())) {
                new ResourceClaim(change.latest())
                        .holdings().stream()
                                .filter(holding -> !holding.isAdministrative())
                                .forEach(this::checkHolding);
            }
        });
    }

    private void checkBinding(Pod pod) {
        for (ResourceClaim claim : PodClaims.existing(pod, store)) {
            if (!claim.isAllocated() || !claim.isReservedFor(pod)) {
                report("Pod " + pod.key() + " was bound without its claim " + claim.name());
            }
        }
    }

    private void checkHolding(Holding holding) {
        DeviceId id = holding.device();
        List<Holding> holders = inventory.holdings(id);
        if (holders.size() > 1 && !holders.stream().allMatch(Holding::isShare)) {
            report("device " + id + " was given to " + Lists.transform(holders, Holding::claim));
        }
        List<Device> published = inventory.slicesOf(id.poolId()).stream()
                .filter(inventory::isLatest)
                .flatMap(slice -> slice.devices().stream())
                .filter(device -> device.json().string("name").equals(id.device()))
                .toList();
        if (published.stream().noneMatch(this::isWithinItsMeans)) {
            report("device " + id + " does not exist, or was overcommitted by claim " + holding.claim());
        }
    }

    private boolean isWithinItsMeans(Device device) {
        Map<Device.Counter, Quantity> consumed = inventory.consumedCounters(device.slice());
        return device.capacities().keys().stream()
                        .allMatch(name -> !device.isShareable()
                                || inventory.consumed(device.id(), name).compareTo(device.capacity(name)) <= 0)
                && device.consumedCounters().keySet().stream()
                        .allMatch(counter -> consumed.getOrDefault(counter, Quantity.ZERO)
                                        .compareTo(device.slice().sharedCounter(counter.set(), counter.name()))
                                <= 0);
    }

    private void report(String violation) {
        if (violations.size() < MAX_VIOLATIONS) {
            violations.add(violation);
        }
    }

    @Override
    public void check(Consumer<String> report) {
        violations.forEach(report);
    }
}
