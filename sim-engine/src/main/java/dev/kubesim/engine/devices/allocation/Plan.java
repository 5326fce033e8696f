package dev.kubesim.engine.devices.allocation;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.model.Device;
import dev.kubesim.engine.model.DeviceId;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.ResourceClaim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The devices that a search has picked so far, and what they rule out. A device passes its checks in Kubernetes 1.34's
 * order, and as there, one that fails a late check keeps what the earlier ones booked for it. That can only refuse more.
 */
final class Plan {
    enum Attempt {
        PICKED,
        UNAVAILABLE,
        AGAINST_A_CONSTRAINT
    }

    private record ClaimConstraint(ObjectKey claim, Constraint constraint) {}

    private final Inventory inventory;
    private final List<Candidate> picks = new ArrayList<>();
    private final SetMultimap<DeviceId, ObjectKey> booked = LinkedHashMultimap.create();
    private final Map<String, CounterTally> counters = new LinkedHashMap<>();
    private final Map<ClaimConstraint, ConstraintTally> constraints = new LinkedHashMap<>();

    /** A long search asks the same millions of times. A device's answers hold until it is picked or put back. */
    private final Map<DeviceId, Map<Alternative, Optional<String>>> shortages = new LinkedHashMap<>();

    private boolean hasLeftovers;

    Plan(Inventory inventory) {
        this.inventory = inventory;
    }

    /** Whether trying a device can change what later tries find, so that no order of picks may be skipped. */
    static boolean dependsOnOrder(List<Alternative> alternatives, List<Device> devices) {
        List<Constraint> constraints = alternatives.stream()
                .flatMap(alternative -> alternative.constraints().stream())
                .toList();
        boolean asksForCapacity = alternatives.stream()
                .anyMatch(alternative -> !alternative.capacityRequests().isEmpty());
        return (constraints.stream().anyMatch(Constraint::distinct)
                        && devices.stream().anyMatch(Device::isShareable))
                || devices.stream()
                        .anyMatch(device -> isCheckedByPosition(device) && (asksForCapacity || device.isShareable()))
                || devices.stream()
                        .filter(device -> !device.consumedCounters().isEmpty())
                        .anyMatch(device ->
                                !constraints.isEmpty() || !device.taints().isEmpty() || device.isShareable());
    }

    /** A simulated pool is spared that check: all but the first of its shareable devices would stand idle. */
    private static boolean isCheckedByPosition(Device device) {
        return !device.slice().isSimulated();
    }

    List<Candidate> picks() {
        return picks;
    }

    List<Candidate> picksOf(ResourceClaim claim) {
        return picks.stream()
                .filter(pick -> pick.alternative().claim().key().equals(claim.key()))
                .toList();
    }

    /** Whether none of the Pod's requests has taken the whole device. Administrative access minds only its own claim. */
    boolean isUnbooked(Candidate candidate) {
        Alternative wanting = candidate.alternative();
        if (wanting.isAdministrative()
                ? !booked.containsEntry(candidate.id(), wanting.claim().key())
                : !booked.containsKey(candidate.id())) {
            return true;
        }
        candidate.notePassedOver(() -> picksOf(candidate.id()).stream()
                .findFirst()
                .map(pick -> "it is needed for " + pick.alternative())
                .orElse("Kubernetes 1.34 refused it earlier in this search, and still counts it as taken"));
        return false;
    }

    boolean hasCapacityFor(Candidate candidate) {
        if (!candidate.device().isShareable()) {
            return true;
        }
        Optional<String> shortage = shortage(candidate.alternative(), candidate.device());
        shortage.ifPresent(why -> candidate.notePassedOver(() -> "with the Pod's other shares, " + why));
        return shortage.isEmpty();
    }

    private Optional<String> shortage(Alternative alternative, Device device) {
        return shortages
                .computeIfAbsent(device.id(), id -> new LinkedHashMap<>())
                .computeIfAbsent(alternative, unused -> workOutShortage(alternative, device));
    }

    private Optional<String> workOutShortage(Alternative alternative, Device device) {
        List<Candidate> shares = device.isShareable() ? picksOf(device.id()) : List.of();
        return Shares.shortage(
                alternative.capacityRequests(),
                device,
                capacity -> shares.stream()
                        .map(share -> share.amounts().getOrDefault(capacity, Quantity.ZERO))
                        .reduce(inventory.consumed(device.id(), capacity), Quantity::plus));
    }

    private List<Candidate> picksOf(DeviceId id) {
        return picks.stream().filter(pick -> pick.id().equals(id)).toList();
    }

    /** Whether something that the search did not take is still booked, which another order might have avoided. */
    boolean hasLeftovers() {
        return hasLeftovers;
    }

    /** @param position how many devices its request already has */
    Attempt tryToPick(Candidate candidate, int position) {
        boolean charges = chargesCounters(candidate);
        if (charges && !countersOf(candidate).charge(candidate)) {
            return Attempt.UNAVAILABLE;
        }
        Attempt attempt = book(candidate, position);
        if (attempt == Attempt.PICKED) {
            picks.add(candidate);
            shortages.remove(candidate.id());
        } else if (charges) {
            forfeitCounters(candidate);
        }
        return attempt;
    }

    /** The first share of a device pays for all. */
    private boolean chargesCounters(Candidate candidate) {
        return !candidate.counters().isEmpty()
                && (!candidate.device().isShareable()
                        || (inventory.holdings(candidate.id()).isEmpty()
                                && picksOf(candidate.id()).isEmpty()));
    }

    private Attempt book(Candidate candidate, int position) {
        if (!candidate.isTolerated()) {
            return Attempt.UNAVAILABLE;
        } else if (!joinConstraints(candidate)) {
            return Attempt.AGAINST_A_CONSTRAINT;
        } else if (!candidate.device().isShareable()) {
            booked.put(candidate.id(), candidate.alternative().claim().key());
        }
        boolean fits = hasCapacityFor(candidate) && hasCapacityAt(position, candidate);
        hasLeftovers |= !fits;
        return fits ? Attempt.PICKED : Attempt.UNAVAILABLE;
    }

    /** Kubernetes 1.34.3 checks the capacity of a request's nth device a second time, but on the slice's nth device. */
    private boolean hasCapacityAt(int position, Candidate candidate) {
        List<Device> neighbours = candidate.device().slice().devices();
        if (!isCheckedByPosition(candidate.device()) || position >= neighbours.size()) {
            return true;
        }
        Device other = neighbours.get(position);
        Optional<String> shortage = shortage(candidate.alternative(), other);
        shortage.ifPresent(why -> candidate.noteFault(() -> "it would do, but Kubernetes 1.34.3 checks device "
                + (position + 1) + " of a request against device " + (position + 1) + " of the slice, "
                + other.id().device() + ", and " + why));
        return shortage.isEmpty();
    }

    private boolean joinConstraints(Candidate candidate) {
        List<Constraint> wanted = candidate.alternative().constraints();
        for (int index = 0; index < wanted.size(); index++) {
            if (!meets(wanted.get(index), candidate)) {
                wanted.subList(0, index).forEach(met -> tally(met, candidate).remove(candidate));
                return false;
            }
            tally(wanted.get(index), candidate).add(candidate);
        }
        return true;
    }

    private boolean meets(Constraint constraint, Candidate candidate) {
        if (candidate.valueFor(constraint).isNull()) {
            candidate.notePassedOver(
                    () -> "it lacks the attribute " + constraint.attribute() + " that a constraint names");
            return false;
        }
        Optional<Candidate> opponent = tally(constraint, candidate).opponentOf(candidate);
        opponent.ifPresent(other -> candidate.notePassedOver(() -> "its " + constraint.attribute() + " is "
                + candidate.valueFor(constraint).asObject().valueAt(0) + ", and must "
                + (constraint.distinct() ? "differ from" : "match") + " that of "
                + other.id().device()
                + (picks.contains(other) ? "" : ", which Kubernetes 1.34 refused and still counts")));
        return opponent.isEmpty();
    }

    /** Undoes the latest picks, until this many are left. */
    void truncate(int size) {
        while (picks.size() > size) {
            Candidate pick = picks.remove(picks.size() - 1);
            shortages.remove(pick.id());
            pick.alternative().constraints().forEach(met -> tally(met, pick).remove(pick));
            booked.remove(pick.id(), pick.alternative().claim().key());
            if (chargesCounters(pick) && pick.device().isShareable()) {
                forfeitCounters(pick);
            } else if (chargesCounters(pick)) {
                countersOf(pick).refund(pick);
            }
        }
    }

    private void forfeitCounters(Candidate candidate) {
        hasLeftovers = true;
        countersOf(candidate).forfeit(candidate);
    }

    private CounterTally countersOf(Candidate candidate) {
        return counters.computeIfAbsent(
                candidate.device().slice().name(),
                name -> new CounterTally(candidate.device().slice(), inventory));
    }

    private ConstraintTally tally(Constraint constraint, Candidate candidate) {
        return constraints.computeIfAbsent(
                new ClaimConstraint(candidate.alternative().claim().key(), constraint),
                unused -> new ConstraintTally(constraint));
    }
}
