package dev.kubesim.service.regrade;

import static java.util.Objects.requireNonNullElse;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.engine.referee.Regrader;
import dev.kubesim.engine.scenario.Expression;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.service.classroom.Attempt;
import dev.kubesim.service.replay.RecordingPlayer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds when an attempt's points were earned under a mended file, which is what it is late by. Beside a replay it keeps the
 * rule that a live lab does, so the attempt is as late as it would have been had the file been right from the start.
 */
final class Earnings implements RecordingPlayer.Watcher {
    private final Regrader regrader;
    private @Nullable Long workedMillis;
    private @Nullable Long earnedMillis;
    private int points;

    Earnings(Regrader regrader) {
        this.regrader = regrader;
    }

    @Override
    public void paused(Simulation simulation) {
        credit();
    }

    @Override
    public void comes(Input<?> input, @Nullable Long latestWorkMillis) {
        credit();
        workedMillis = latestWorkMillis == null ? workedMillis : latestWorkMillis;
        if (input instanceof ScenarioInput.Report report
                && report.data().string("kind").equals("submitted")
                && report.data().string("role").equals("student")) {
            earnedMillis = workedMillis;
        }
    }

    private void credit() {
        earnedMillis = regrader.points() > points ? workedMillis : earnedMillis;
        points = regrader.points();
    }

    /** Null if the journal tells of no work. */
    @Nullable
    Long afterReplay(Attempt attempt) {
        credit();
        return workedMillis == null ? null : requireNonNullElse(earnedMillis, attempt.startedMillis());
    }

    /**
     * A state does not tell when it came about, so what it newly earns counts from the last work that could have made it so.
     * Null if that is no later than the attempt is already.
     */
    static @Nullable Long byState(Attempt attempt, Scenario mended, Progress before, Progress after) {
        List<Scenario.Objective> gained = mended.objectives().stream()
                .filter(objective -> winsIn(after, objective) > winsIn(before, objective))
                .toList();
        boolean restsOnAnyCommand = gained.stream()
                .flatMap(objective -> objective.checks().stream())
                .map(Scenario.Check::test)
                .anyMatch(test -> test.readsFiles() || (test instanceof Expression cel && cel.readsCommands()));
        Long millis = restsOnAnyCommand ? attempt.workedMillis() : attempt.changedMillis();
        return gained.isEmpty() || millis == null || millis <= requireNonNullElse(attempt.earnedMillis(), 0L)
                ? null
                : millis;
    }

    /** Whatever they are worth, since a file that only raises an objective's points rests on no later work. */
    private static long winsIn(Progress progress, Scenario.Objective objective) {
        return progress.entry(objective.id())
                .map(entry -> entry.status() == Progress.Status.DONE
                        ? Long.MAX_VALUE
                        : entry.parts().stream().filter(Progress.Part::isWon).count())
                .orElse(0L);
    }
}
