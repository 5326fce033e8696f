package dev.kubesim.engine.devices.allocation;

import dev.kubesim.engine.model.ResourceClaim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One depth-first search through requests, alternatives and devices, which undoes a pick when what follows it fails. */
final class Search {
    /** Kubernetes' limit on a claim's results. */
    static final int MAX_DEVICES_PER_CLAIM = 32;

    /** It bounds the depth of the recursion. */
    private static final int MAX_DEVICES_PER_POD = 512;

    private final List<Request> requests;
    private final Offer offer;
    private final int order;
    private final Budget budget;
    private final Plan plan;
    private final Map<Alternative, List<Candidate>> choices = new LinkedHashMap<>();
    private final Map<Alternative, String> cutShort = new LinkedHashMap<>();
    private boolean solved;
    private @Nullable Alternative oversized;

    /** @param order as {@link Offer#choices} takes it */
    Search(List<Request> requests, Offer offer, int order, Budget budget) {
        this.requests = requests;
        this.offer = offer;
        this.order = order;
        plan = offer.newPlan();
        this.budget = budget;
    }

    /** @throws Undecidable for a selector that fails, a pool that cannot be trusted, or a search that is too large */
    void run() {
        solved = satisfyFrom(0);
        if (!solved && oversized != null) {
            throw oversized.unsupported(oversized + ": the allocation would exceed the claim limit of "
                    + MAX_DEVICES_PER_CLAIM + " devices");
        }
    }

    boolean isSolved() {
        return solved;
    }

    Plan plan() {
        return plan;
    }

    /** Whether another order of slices might have ended otherwise. */
    boolean dependedOnOrder() {
        return plan.hasLeftovers() || !cutShort.isEmpty();
    }

    private boolean satisfyFrom(int index) {
        if (index == requests.size()) {
            return true;
        }
        Request request = requests.get(index);
        int mark = plan.picks().size();
        int tooLarge = 0;
        for (Alternative alternative : request.alternatives()) {
            if (!hasRoomFor(alternative, 0)) {
                oversized = ++tooLarge == request.alternatives().size() ? alternative : oversized;
            } else if (takeFrom(0, alternative, index)) {
                return true;
            }
            plan.truncate(mark);
        }
        return false;
    }

    private boolean hasRoomFor(Alternative alternative, int position) {
        int size = alternative.wantsAll() ? choicesFor(alternative).size() : alternative.count();
        return size - position
                <= MAX_DEVICES_PER_CLAIM - plan.picksOf(alternative.claim()).size();
    }

    private List<Candidate> choicesFor(Alternative alternative) {
        return choices.computeIfAbsent(alternative, unused -> offer.choices(alternative, order));
    }

    /** Finishes request {@code index}, which has {@code position} devices so far, and then those after it. */
    private boolean takeFrom(int position, Alternative alternative, int index) {
        return alternative.wantsAll()
                ? takeAll(position, alternative, index)
                : takeSome(position, alternative, choicesFor(alternative), index);
    }

    private boolean takeAll(int from, Alternative alternative, int index) {
        List<Candidate> matches = choicesFor(alternative);
        Alternative best = requests.get(index).alternatives().get(0);
        for (int position = from; position < matches.size(); position++) {
            if (!insistOn(matches.get(position), position)) {
                return false;
            } else if (!alternative.equals(best)) {
                return carryOnAs(best, alternative, index);
            }
        }
        return !matches.isEmpty() && satisfyFrom(index + 1);
    }

    /** After the first device of an "All", Kubernetes 1.34 loses track of which alternative it was trying. */
    private boolean carryOnAs(Alternative best, Alternative all, int index) {
        if (choicesFor(all).size() > 1 || offer.size(best) != 1 || all.borrowsSelectors()) {
            cutShort.computeIfAbsent(
                    all,
                    unused -> all + " wants all of " + choicesFor(all).size()
                            + " device(s), but Kubernetes 1.34 takes one"
                            + " and then carries on as " + best.name() + ". This fault hits any All that is not the"
                            + " first alternative, and the lab answers as Kubernetes does");
        }
        return hasRoomFor(best, 1) && takeFrom(1, best, index);
    }

    private boolean insistOn(Candidate candidate, int position) {
        if (!candidate.isAvailable() || !plan.isUnbooked(candidate)) {
            return false;
        }
        Plan.Attempt attempt = plan.tryToPick(candidate, position);
        if (attempt == Plan.Attempt.AGAINST_A_CONSTRAINT) {
            throw candidate
                    .alternative()
                    .unsupported(candidate.alternative() + ": cannot add device " + candidate.id()
                            + " because a claim constraint would not be satisfied");
        }
        countBranch(candidate);
        return attempt == Plan.Attempt.PICKED;
    }

    /**
     * Kubernetes tries a request's devices in every order. Where that can make no difference, we pick in list order only
     * and stop once too few are left, which spares a hopeless request the whole budget.
     */
    private boolean takeSome(int position, Alternative alternative, List<Candidate> left, int index) {
        int missing = alternative.count() - position;
        if (missing == 0) {
            return satisfyFrom(index + 1);
        }
        boolean everyOrder = offer.dependsOnOrder();
        List<Candidate> open = everyOrder ? left : stillPossible(left, position);
        boolean eachServesOnce = !everyOrder
                && open.stream()
                        .noneMatch(
                                choice -> choice.hasFailure() || choice.device().isShareable());
        int mark = plan.picks().size();
        for (int next = 0; next < open.size() - (eachServesOnce ? missing - 1 : 0); next++) {
            Candidate choice = open.get(next);
            if (tryToPick(choice, position)) {
                countBranch(choice);
                int from = everyOrder ? 0 : next + (choice.device().isShareable() ? 0 : 1);
                if (takeSome(position + 1, alternative, open.subList(from, open.size()), index)) {
                    return true;
                }
                plan.truncate(mark);
            }
        }
        return false;
    }

    private List<Candidate> stillPossible(List<Candidate> left, int position) {
        List<Candidate> possible = new ArrayList<>();
        int mark = plan.picks().size();
        for (Candidate choice : left) {
            if (choice.hasFailure() || tryToPick(choice, position)) {
                possible.add(choice);
            }
            plan.truncate(mark);
        }
        return possible;
    }

    private boolean tryToPick(Candidate choice, int position) {
        budget.spendCheck(choice.alternative());
        return plan.isUnbooked(choice)
                && choice.isAvailable()
                && plan.hasCapacityFor(choice)
                && plan.tryToPick(choice, position) == Plan.Attempt.PICKED;
    }

    private void countBranch(Candidate candidate) {
        Alternative alternative = candidate.alternative();
        budget.spendBranch(alternative);
        if (plan.picks().size() > MAX_DEVICES_PER_POD) {
            throw alternative.unsupported(
                    alternative + ": a Pod's claims may take at most " + MAX_DEVICES_PER_POD + " devices at once");
        }
        candidate.pool().duplicateName().ifPresent(name -> {
            throw alternative.unsupported(
                    "pool " + candidate.pool().id() + " is invalid: duplicate device name " + name);
        });
    }

    /** Each device that was considered and not taken, and why. */
    List<String> passedOver() {
        return Stream.concat(cutShort.values().stream(), offer.passedOver(plan.picks()).stream())
                .toList();
    }

    /** Where a fault of Kubernetes 1.34 has given the claim something other than it asks for. */
    List<String> breachesOf(ResourceClaim claim) {
        List<Candidate> picks = plan.picksOf(claim);
        return Stream.concat(
                        picks.stream()
                                .map(Candidate::alternative)
                                .filter(cutShort::containsKey)
                                .map(cutShort::get),
                        Constraint.describeBreach(picks).stream())
                .toList();
    }
}
