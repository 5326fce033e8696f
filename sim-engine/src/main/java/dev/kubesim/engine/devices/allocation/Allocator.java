package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.devices.inventory.Claim;
import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.devices.inventory.Pool;
import dev.kubesim.engine.model.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Searches one node for devices for all of a Pod's requests: depth first, in the order of requests, alternatives, pools
 * and devices, undoing a pick when what follows it fails. It changes nothing.
 */
final class Allocator {
    static final int MAX_BRANCHES = 100_000;

    /** Kubernetes' limit on a claim's results. */
    private static final int MAX_DEVICES_PER_CLAIM = 32;

    /** It bounds the depth of the recursion. */
    private static final int MAX_DEVICES_PER_POD = 512;

    private final List<Request> requests;
    private final Inventory inventory;
    private final List<Pool> pools;
    private final Map<Alternative, List<Candidate>> candidates = new LinkedHashMap<>();
    private final Plan plan;
    private int branches;
    private @Nullable Alternative oversized;

    Allocator(List<Request> requests, Node node, Inventory inventory) {
        this.requests = requests;
        this.inventory = inventory;
        pools = inventory.poolsOn(node);
        plan = new Plan(inventory);
    }

    /** @throws Undecidable for a selector that fails, a pool that cannot be trusted, or a search that is too large */
    Optional<Plan> allocate() {
        checkLeastSizes();
        if (satisfyFrom(0)) {
            return Optional.of(plan);
        } else if (oversized != null) {
            throw oversized.unsupported(oversized + ": the allocation would exceed the claim limit of "
                    + MAX_DEVICES_PER_CLAIM + " devices");
        }
        return Optional.empty();
    }

    private void checkLeastSizes() {
        Map<Claim, Long> least = new LinkedHashMap<>();
        for (Request request : requests) {
            least.merge(
                    request.claim(),
                    request.alternatives().stream().mapToLong(this::size).min().orElse(0),
                    Long::sum);
        }
        least.forEach((claim, size) -> {
            if (size > MAX_DEVICES_PER_CLAIM) {
                throw new Undecidable(
                        claim,
                        Undecidable.UNSUPPORTED,
                        "claim " + claim.key() + ": number of requested devices " + size
                                + " exceeds the claim limit of " + MAX_DEVICES_PER_CLAIM);
            }
        });
    }

    private int size(Alternative alternative) {
        return alternative.wantsAll() ? everyMatch(alternative).size() : alternative.count();
    }

    private List<Candidate> everyMatch(Alternative alternative) {
        for (Pool pool : pools) {
            if (!pool.complete() || pool.duplicateName().isPresent()) {
                throw alternative.unsupported(alternative + ": asks for all devices, but resource pool " + pool.id()
                        + " is currently " + (pool.complete() ? "invalid" : "being updated"));
            }
        }
        return candidatesOf(alternative).stream().filter(Candidate::isSelected).toList();
    }

    private List<Candidate> candidatesOf(Alternative alternative) {
        return candidates.computeIfAbsent(
                alternative,
                unused -> pools.stream()
                        .flatMap(pool -> pool.devices().stream()
                                .map(device -> new Candidate(alternative, pool, device, inventory)))
                        .toList());
    }

    private boolean satisfyFrom(int index) {
        if (index == requests.size()) {
            return true;
        }
        Request request = requests.get(index);
        int room = MAX_DEVICES_PER_CLAIM - plan.picksOf(request.claim()).size();
        int mark = plan.picks().size();
        int tooLarge = 0;
        for (Alternative alternative : request.alternatives()) {
            if (size(alternative) > room) {
                oversized = ++tooLarge == request.alternatives().size() ? alternative : oversized;
            } else if (alternative.wantsAll()
                    ? takeAll(alternative) && satisfyFrom(index + 1)
                    : takeSome(alternative, index)) {
                return true;
            }
            plan.truncate(mark);
        }
        return false;
    }

    private boolean takeAll(Alternative alternative) {
        List<Candidate> matches = everyMatch(alternative);
        for (Candidate candidate : matches) {
            if (!candidate.isUsable() || !plan.hasRoomFor(candidate)) {
                return false;
            } else if (!plan.meetsConstraints(candidate)) {
                throw alternative.unsupported(alternative + ": cannot add device " + candidate.id()
                        + " because a claim constraint would not be satisfied");
            }
            pick(candidate);
        }
        return !matches.isEmpty();
    }

    private boolean takeSome(Alternative alternative, int index) {
        return take(
                alternative.count(),
                candidatesOf(alternative).stream()
                        .filter(Candidate::isWorthVisiting)
                        .toList(),
                index);
    }

    /** Picks in list order only, since the same devices in another order would fare no better. */
    private boolean take(int count, List<Candidate> choices, int index) {
        if (count == 0) {
            return satisfyFrom(index + 1);
        }
        List<Candidate> open = choices.stream()
                .filter(choice -> choice.hasFailure() || (plan.hasRoomFor(choice) && plan.meetsConstraints(choice)))
                .toList();
        boolean eachServesOnce = open.stream()
                .noneMatch(choice -> choice.hasFailure() || choice.device().isShareable());
        int mark = plan.picks().size();
        for (int position = 0;
                position < open.size() && !(eachServesOnce && open.size() - position < count);
                position++) {
            Candidate choice = open.get(position);
            if (choice.isUsable()) {
                pick(choice);
                if (take(
                        count - 1,
                        open.subList(position + (choice.device().isShareable() ? 0 : 1), open.size()),
                        index)) {
                    return true;
                }
                plan.truncate(mark);
            }
        }
        return false;
    }

    private void pick(Candidate candidate) {
        Alternative alternative = candidate.alternative();
        if (++branches > MAX_BRANCHES) {
            throw alternative.unsupported(
                    alternative + ": the search for devices gave up after " + MAX_BRANCHES + " branches");
        } else if (plan.picks().size() == MAX_DEVICES_PER_POD) {
            throw alternative.unsupported(
                    alternative + ": a Pod's claims may take at most " + MAX_DEVICES_PER_POD + " devices at once");
        }
        candidate.pool().duplicateName().ifPresent(name -> {
            throw alternative.unsupported(
                    "pool " + candidate.pool().id() + " is invalid: duplicate device name " + name);
        });
        plan.push(candidate);
    }

    /** After the search: each device that was considered and not taken, and why. */
    List<String> passedOver() {
        List<String> lines = new ArrayList<>();
        candidates.forEach((alternative, considered) -> {
            List<Candidate> refused = considered.stream()
                    .filter(candidate -> !candidate.passedOverBecause().isEmpty()
                            && !plan.picks().contains(candidate))
                    .toList();
            if (plan.picks().stream().noneMatch(considered::contains)) {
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
