package dev.kubesim.engine.referee;

import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an objective's checks say at one instant. Those after one that fails and has no points are not reached. */
final class ObjectiveVerdicts {
    private final Scenario.Objective objective;
    private final List<Verdict> verdicts = new ArrayList<>();
    private Scenario.@Nullable Check undecided;

    ObjectiveVerdicts(Scenario.Objective objective, Function<Scenario.Check, Optional<Verdict>> verdictOf) {
        this.objective = objective;
        int partsLeft = objective.parts().size();
        boolean hasFailed = false;
        for (Scenario.Check check : objective.checks()) {
            Optional<Verdict> verdict = verdictOf.apply(check);
            if (verdict.isEmpty()) {
                undecided = check;
                return;
            }
            verdicts.add(verdict.get());
            partsLeft -= check.points() > 0 ? 1 : 0;
            hasFailed |= !verdict.get().holds();
            if ((!verdict.get().holds() && check.points() == 0) || (hasFailed && partsLeft == 0)) {
                return;
            }
        }
    }

    /** The first that has no verdict yet. Until there is none, the rest says nothing. */
    Optional<Scenario.Check> undecided() {
        return Optional.ofNullable(undecided);
    }

    List<Scenario.Check> reached() {
        return objective.checks().subList(0, verdicts.size());
    }

    List<Failure> failures() {
        return verdicts.stream().map(Verdict::failure).filter(Objects::nonNull).toList();
    }

    /** By position among the objective's parts. */
    List<Integer> partsHolding() {
        return IntStream.range(0, verdicts.size())
                .filter(index -> verdicts.get(index).holds()
                        && objective.checks().get(index).points() > 0)
                .mapToObj(index -> objective.parts().indexOf(objective.checks().get(index)))
                .toList();
    }

    /** Whether it is only a trial under way that keeps the check from being known to hold. */
    boolean awaitsTrial(Scenario.Check check) {
        int index = objective.checks().indexOf(check);
        return verdicts.get(Math.min(index, verdicts.size() - 1)).trial() == Progress.Trial.RUNNING;
    }

    boolean onlyAwaitsTrials() {
        return verdicts.stream().allMatch(verdict -> verdict.holds() || verdict.trial() == Progress.Trial.RUNNING);
    }

    Progress.Trial trial() {
        return verdicts.stream()
                .map(Verdict::trial)
                .filter(trial -> trial != Progress.Trial.NONE)
                .findFirst()
                .orElse(Progress.Trial.NONE);
    }
}
