package dev.kubesim.engine.referee;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Expression;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides when each {@code survive} check is tried. That is costly, so it happens at once only after a person's change.
 * After the cluster's own, the waits double, and if nothing changes it never happens again.
 */
final class Trials {
    /** How far the lab's clock may run on while a trial is under way, and how long a change is left to settle. */
    private static final long LEEWAY_MILLIS = 3000;

    private static final long FIRST_PAUSE_MILLIS = 5000;
    private static final long MAX_PAUSE_MILLIS = 300_000;

    private static final class Series {
        final Scenario.Survive survive;
        long startedMillis;
        long pauseMillis = FIRST_PAUSE_MILLIS / 2;
        long dueMillis;

        @Nullable
        Trial running;

        @Nullable
        Verdict last;

        Optional<JudgedLab> failedCopy = Optional.empty();

        Series(Scenario.Survive survive) {
            this.survive = survive;
        }
    }

    private final JudgedLab simulation;
    private final JsonObject files;
    private final Consumer<JudgedLab> whenEnded;

    /** By the check's path. */
    private final Map<String, Series> all = new LinkedHashMap<>();

    private Set<String> needed = ImmutableSet.of();
    private boolean areInBackground;
    private long retryMillis;

    Trials(JudgedLab simulation, JsonObject files, Consumer<JudgedLab> whenEnded) {
        this.simulation = simulation;
        this.files = files;
        this.whenEnded = whenEnded;
    }

    void runInBackground() {
        areInBackground = true;
    }

    /** Whether somebody is at the lab, as opposed to a test or a regrade. */
    boolean areInBackground() {
        return areInBackground;
    }

    /** Until then, whatever changes has a check tried again just then. */
    void retryAt(long millis) {
        retryMillis = millis;
    }

    /** Whether any verdict was forgotten. */
    boolean noteChange(String topic) {
        if (all.isEmpty()) {
            return false;
        }
        boolean forgotten = all.values()
                .removeIf(series -> topic.equals(Expression.WRITE_BY_HAND)
                        || (topic.equals(Expression.USER_ACTION) && series.survive.readsFiles()));
        long settled = simulation.nowMillis() + LEEWAY_MILLIS;
        for (Series series : all.values()) {
            if (topic.equals(Expression.INTERVENTION)) {
                series.pauseMillis = FIRST_PAUSE_MILLIS / 2;
            } else if (!topic.equals(Expression.NETWORK) && !Expression.isOfAnObject(topic)) {
                continue;
            }
            series.dueMillis = Math.min(
                    series.dueMillis,
                    simulation.nowMillis() < retryMillis
                            ? retryMillis
                            : Math.max(settled, series.startedMillis + series.pauseMillis));
        }
        return forgotten;
    }

    long nextDueMillis() {
        long due = Long.MAX_VALUE;
        for (String path : needed) {
            Series series = all.get(path);
            due = series == null || series.running != null ? due : Math.min(due, series.dueMillis);
        }
        return due;
    }

    /** Empty if it takes {@link #work} first. Amid a command line none is begun, since more changes are likely. */
    Optional<Verdict> verdict(Scenario.Check check, boolean isAmidLine) {
        Series series = all.get(check.path());
        boolean isDue = series == null || (series.running == null && series.dueMillis <= simulation.nowMillis());
        if (!isAmidLine && (isDue || (requireNonNull(series).running != null && !areInBackground))) {
            return Optional.empty();
        }
        return Optional.of(
                series != null && series.last != null
                        ? series.last
                        : new Verdict(
                                Failure.of(check, "This is being tried on a copy of your lab.", ""),
                                Progress.Trial.RUNNING));
    }

    /** Returns the steps taken: from 1 to {@code maxSteps}. */
    int work(Scenario.Check check, Scenario.Survive survive, int maxSteps) {
        Series series = all.computeIfAbsent(check.path(), path -> new Series(survive));
        if (series.running != null) {
            return proceed(series, maxSteps);
        }
        series.running = new Trial(simulation, check, survive, files, whenEnded);
        series.startedMillis = simulation.nowMillis();
        series.pauseMillis = Math.min(MAX_PAUSE_MILLIS, 2 * series.pauseMillis);
        series.dueMillis = Long.MAX_VALUE;
        return Math.min(maxSteps, ScriptRun.COPY_STEPS);
    }

    /** The time that the lab's clock must not reach before those under way have ended. */
    long deadlineMillis() {
        long deadline = Long.MAX_VALUE;
        for (Series series : all.values()) {
            deadline = series.running == null ? deadline : Math.min(deadline, series.startedMillis + LEEWAY_MILLIS);
        }
        return deadline;
    }

    /** Works on one that is under way, and says whether that has ended it. */
    boolean stepInBackground() {
        Series series = all.values().stream()
                .filter(each -> each.running != null)
                .findFirst()
                .orElseThrow();
        proceed(series, 1);
        return series.running == null;
    }

    private static int proceed(Series series, int maxSteps) {
        Trial trial = requireNonNull(series.running);
        int taken = trial.verdict().isEmpty() ? trial.proceed(maxSteps) : 1;
        if (trial.verdict().isPresent()) {
            series.last = trial.verdict().get();
            series.failedCopy = trial.failedCopy();
            series.running = null;
        }
        return taken;
    }

    /** A new one each time, with no script running in it. */
    Optional<JudgedLab> failedCopy(Scenario.Check check) {
        Series series = all.get(check.path());
        return Optional.ofNullable(series).flatMap(found -> found.failedCopy).map(failed -> {
            JudgedLab copy = failed.fork();
            copy.backstage().endCommands();
            Referee.endScripts(copy);
            Failure failure =
                    requireNonNull(requireNonNull(requireNonNull(series).last).failure());
            copy.apply(new ScenarioInput.Announce(
                    Actor.SCENARIO, "This is the moment at which the check failed: " + failure.missing()));
            return copy;
        });
    }

    /** One that an earlier check hides for now keeps its pause, or a Pod that comes and goes would have it run each time. */
    void keepOnly(Set<String> reached, Set<String> ofOpenObjectives) {
        needed = reached;
        all.keySet().retainAll(ofOpenObjectives);
    }
}
