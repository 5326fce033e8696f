package dev.kubesim.engine.verify.mutation;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Moves a number past what the task states: the number itself, or a bound such as "at least 250m". */
abstract class ShiftNumber implements Mutations.Edit {
    private final boolean isDown;

    ShiftNumber(boolean isDown) {
        this.isDown = isDown;
    }

    @Override
    public final Stream<Mutant> of(Solution solution) {
        List<Task.Bound> bounds = solution.task().bounds();
        return solution.values()
                .filter(value -> !value.isPort())
                .flatMap(value ->
                        value.amount().flatMap(amount -> limit(amount, solution.isStated(value), bounds)).stream()
                                .map(limit -> solution.with(
                                        isDown ? "lower" : "raise", value, isDown ? limit.lower() : limit.higher())));
    }

    /** The last right value in this direction, if the task says. */
    private Optional<Amount> limit(Amount amount, boolean isStated, List<Task.Bound> bounds) {
        List<Task.Bound> own = bounds.stream()
                .filter(bound -> isStated
                        ? bound.amount().equals(amount)
                        : bound.amount().isOfTheSameResourceAs(amount))
                .toList();
        if (own.isEmpty()) {
            return Optional.of(amount).filter(unused -> isStated);
        }
        return own.stream()
                .filter(bound -> bound.isLeast() == isDown)
                .map(Task.Bound::amount)
                .findFirst();
    }
}
