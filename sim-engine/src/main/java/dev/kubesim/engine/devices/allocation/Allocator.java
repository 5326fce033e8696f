package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ResourceClaim;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds devices on one node for all of a Pod's requests, and changes nothing. Kubernetes visits pools and slices in a
 * new random order at each try, so a Pod that only some orders refuse is bound sooner or later. We search by name first,
 * and where the order may be to blame for a failure, in other orders at once.
 */
final class Allocator {
    private static final int MAX_ORDERS = 32;

    private final List<Request> requests;
    private final Offer offer;
    private final Budget budget = new Budget();

    Allocator(List<Request> requests, Node node, Inventory inventory) {
        this.requests = requests;
        offer = new Offer(requests, node, inventory);
    }

    /**
     * A search that succeeded, or else the first.
     *
     * @throws Undecidable for a selector that fails, a pool that cannot be trusted, or a search that is too large
     */
    Search allocate() {
        checkLeastSizes();
        Search first = new Search(requests, offer, 0, budget);
        try {
            first.run();
        } catch (Undecidable e) {
            return inOtherOrders().orElseThrow(() -> e);
        }
        return first.isSolved() || !first.dependedOnOrder()
                ? first
                : inOtherOrders().orElse(first);
    }

    private Optional<Search> inOtherOrders() {
        for (int order = 1; order < MAX_ORDERS && !budget.isSpent() && offer.hasSeveralSlices(); order++) {
            Search search = new Search(requests, offer, order, budget);
            if (solves(search)) {
                return Optional.of(search);
            }
        }
        return Optional.empty();
    }

    private static boolean solves(Search search) {
        try {
            search.run();
            return search.isSolved();
        } catch (Undecidable e) {
            // The first search's outcome is the one to report.
            return false;
        }
    }

    private void checkLeastSizes() {
        Map<ResourceClaim, Long> least = new LinkedHashMap<>();
        for (Request request : requests) {
            least.merge(
                    request.claim(),
                    request.alternatives().stream().mapToLong(offer::size).min().orElse(0),
                    Long::sum);
        }
        least.forEach((claim, size) -> {
            if (size > Search.MAX_DEVICES_PER_CLAIM) {
                throw new Undecidable(
                        claim,
                        Undecidable.UNSUPPORTED,
                        "claim " + claim.key() + ": number of requested devices " + size
                                + " exceeds the claim limit of " + Search.MAX_DEVICES_PER_CLAIM);
            }
        });
    }
}
