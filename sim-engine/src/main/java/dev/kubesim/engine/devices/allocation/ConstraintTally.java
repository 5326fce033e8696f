package dev.kubesim.engine.devices.allocation;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a search remembers for one constraint of one claim. Kubernetes 1.34 compares the addresses of a
 * {@code distinctAttribute}'s values, so it only ever finds a device equal to itself. It also remembers just the latest
 * device of each request, and none once a pick of that request is undone. We do the same.
 */
final class ConstraintTally {
    private final Constraint constraint;
    private final Map<String, Candidate> remembered = new LinkedHashMap<>();
    private int count;

    ConstraintTally(Constraint constraint) {
        this.constraint = constraint;
    }

    /** The remembered device whose value rules this one out. */
    Optional<Candidate> opponentOf(Candidate candidate) {
        return remembered.values().stream()
                .filter(other -> conflict(candidate, other))
                .findFirst();
    }

    /** Values of different types differ, and versions are compared as text. */
    private boolean conflict(Candidate one, Candidate other) {
        return constraint.distinct()
                ? one.id().equals(other.id())
                : !one.valueFor(constraint).equals(other.valueFor(constraint));
    }

    void add(Candidate candidate) {
        if (constraint.distinct() || count == 0) {
            remembered.put(candidate.alternative().requestName(), candidate);
        }
        count++;
    }

    void remove(Candidate candidate) {
        count--;
        if (constraint.distinct()) {
            remembered.remove(candidate.alternative().requestName());
        } else if (count == 0) {
            remembered.clear();
        }
    }
}
