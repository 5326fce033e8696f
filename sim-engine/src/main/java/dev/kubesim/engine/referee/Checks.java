package dev.kubesim.engine.referee;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.cluster.Awaited;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.scenario.Expression;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a scenario's checks, and remembers each verdict until something that the check reads has changed.
 *
 * <p>A verdict is made in steps: one for an expression, and for a script those of a copy of the lab. The lab's own
 * clock stands still meanwhile, so a verdict does not depend on how many steps are taken at a time.
 */
final class Checks {
    private static final long SCRIPT_TIMEOUT_MILLIS = 60_000;
    private static final int MAX_MISSING_LENGTH = 500;
    private static final int MAX_NOTICES = 50;

    /** A script costs a copy of the lab, so the cluster's own changes rerun it no more often than this. */
    private static final long SCRIPT_INTERVAL_MILLIS = 2000;

    /** What making a copy counts for, in the steps by which a host bounds a slice. */
    private static final int COPY_STEPS = 500;

    /** One run of a script. */
    private static final class ScriptVerdict {
        long madeAtMillis;
        long staleAtMillis = Long.MAX_VALUE;
        Optional<String> missing = Optional.empty();

        /** The copy of the lab, and the script in it, until that has ended. */
        @Nullable
        JudgedLab copy;

        @Nullable
        Awaited run;
    }

    private final JudgedLab simulation;
    private final Scenario scenario;
    private final Map<Expression, Boolean> expressions = new LinkedHashMap<>();
    private final Map<Scenario.Check, ScriptVerdict> scripts = new LinkedHashMap<>();
    private final Set<String> notices = new LinkedHashSet<>();

    Checks(JudgedLab simulation, Scenario scenario) {
        this.simulation = simulation;
        this.scenario = scenario;
    }

    /** Forgets the verdicts that the change could alter, and says when they should be made again. */
    long noteChange(String topic) {
        boolean forgotten = expressions.keySet().removeIf(expression -> expression.reads(topic));
        // A script can read anything, so only heartbeats and Events leave its verdict standing.
        if (!topic.equals(Kinds.LEASE.resource()) && !topic.equals(Kinds.EVENT.resource())) {
            scripts.values()
                    .forEach(verdict -> verdict.staleAtMillis = Math.min(
                            verdict.staleAtMillis,
                            topic.equals(Expression.USER_ACTION) ? 0 : verdict.madeAtMillis + SCRIPT_INTERVAL_MILLIS));
        }
        return forgotten ? simulation.nowMillis() : nextDueMillis();
    }

    long nextDueMillis() {
        long stale = scripts.values().stream()
                .mapToLong(verdict -> verdict.staleAtMillis)
                .min()
                .orElse(Long.MAX_VALUE);
        return Math.max(stale, simulation.nowMillis());
    }

    /** The first of the objective's checks that fails or has no verdict yet. Those after it do not matter. */
    Optional<Scenario.Check> firstNotHolding(Scenario.Objective objective) {
        return objective.checks().stream()
                .filter(check -> !isDecided(check) || missing(check).isPresent())
                .findFirst();
    }

    /** The first messages that the copies of the lab had listed when their scripts ended. */
    List<String> notices() {
        return List.copyOf(notices);
    }

    boolean isDecided(Scenario.Check check) {
        Expression expression = check.expression();
        if (expression != null) {
            return isDecided(expression);
        }
        ScriptVerdict verdict = fresh(check);
        return verdict != null && verdict.run == null;
    }

    boolean isDecided(Expression expression) {
        return expressions.containsKey(expression);
    }

    /** What a check that has been decided says, which may be ""; empty if it holds. */
    Optional<String> missing(Scenario.Check check) {
        Expression expression = check.expression();
        if (expression == null) {
            return requireNonNull(scripts.get(check)).missing;
        }
        return holds(expression) ? Optional.empty() : Optional.of(check.missing());
    }

    boolean holds(Expression expression) {
        return expressions.computeIfAbsent(
                expression, unused -> expression.holds(simulation.backstage().facts()));
    }

    /** Works toward the check's verdict, and returns the steps that this took: from 1 to {@code maxSteps}. */
    int work(Scenario.Check check, int maxSteps) {
        Expression expression = check.expression();
        if (expression != null) {
            holds(expression);
            return 1;
        }
        ScriptVerdict verdict = fresh(check);
        if (verdict == null) {
            scripts.put(check, start(check));
            return Math.min(maxSteps, COPY_STEPS);
        }
        JudgedLab copy = requireNonNull(verdict.copy);
        long before = copy.steps();
        Optional<CommandResult> result = requireNonNull(verdict.run).proceed(maxSteps);
        copy.drainEvents();
        if (result.isPresent()) {
            verdict.missing = result.filter(ended -> ended.exitCode() != 0).map(failed -> said(check, failed.stdout()));
            copy.notices().stream()
                    .filter(notice -> notices.size() < MAX_NOTICES)
                    .forEach(notice -> notices.add(notice.message()));
            verdict.copy = null;
            verdict.run = null;
        }
        return (int) Math.max(1, copy.steps() - before);
    }

    /** Keeps only the scripts' verdicts that these objectives rest on, so that no other is made again. */
    void keepOnlyFor(List<Scenario.Objective> objectives) {
        Set<Scenario.Check> needed = new LinkedHashSet<>();
        for (Scenario.Objective objective : objectives) {
            List<Scenario.Check> all = objective.checks();
            needed.addAll(
                    all.subList(0, firstNotHolding(objective).map(all::indexOf).orElse(all.size() - 1) + 1));
        }
        scripts.keySet().retainAll(needed);
    }

    private @Nullable ScriptVerdict fresh(Scenario.Check check) {
        ScriptVerdict known = scripts.get(check);
        return known != null && known.staleAtMillis > simulation.nowMillis() ? known : null;
    }

    private ScriptVerdict start(Scenario.Check check) {
        ScriptVerdict verdict = new ScriptVerdict();
        verdict.madeAtMillis = simulation.nowMillis();
        JudgedLab copy = simulation.fork();
        try {
            verdict.run = copy.backstage().startScript(check.script(), SCRIPT_TIMEOUT_MILLIS, scenario.files());
            verdict.copy = copy;
        } catch (BadInputException refusal) {
            // The student has filled the lab's disk, say.
            verdict.missing = Optional.of("This cannot be checked: " + refusal.getMessage());
        }
        return verdict;
    }

    private static String said(Scenario.Check check, String stdout) {
        String text = stdout.strip();
        return check.missing().isEmpty()
                ? Texts.truncate(
                        text.substring(CharMatcher.anyOf("\r\n").lastIndexIn(text) + 1), MAX_MISSING_LENGTH, "...")
                : check.missing();
    }
}
