package dev.kubesim.engine;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.scenario.Expression;
import dev.kubesim.engine.scenario.Scenario;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Evaluates a scenario's checks, and remembers each verdict until something that the check reads has changed. */
final class Checks {
    private static final long SCRIPT_TIMEOUT_MILLIS = 60_000;
    private static final int MAX_MISSING_LENGTH = 500;

    /** A script costs a copy of the lab, so the cluster's own changes rerun it no more often than this. */
    private static final long SCRIPT_INTERVAL_MILLIS = 2000;

    /** What one copy costs, in the steps by which a host bounds a slice. */
    private static final int SCRIPT_COST_STEPS = 500;

    private record ScriptVerdict(Optional<String> missing, long madeAtMillis, long staleAtMillis) {}

    private final Simulation simulation;
    private final Scenario scenario;
    private final Map<Expression, Boolean> expressions = new LinkedHashMap<>();
    private final Map<Scenario.Check, ScriptVerdict> scripts = new LinkedHashMap<>();
    private int cost;

    Checks(Simulation simulation, Scenario scenario) {
        this.simulation = simulation;
        this.scenario = scenario;
    }

    /** Forgets the verdicts that the change could alter, and says when they should be made again. */
    long noteChange(String topic) {
        boolean forgotten = expressions.keySet().removeIf(expression -> expression.reads(topic));
        // A script can read anything, so only heartbeats and Events leave its verdict standing.
        if (!topic.equals(Kinds.LEASE.resource()) && !topic.equals(Kinds.EVENT.resource())) {
            scripts.replaceAll((check, verdict) -> new ScriptVerdict(
                    verdict.missing(),
                    verdict.madeAtMillis(),
                    Math.min(
                            verdict.staleAtMillis(),
                            topic.equals(Expression.USER_ACTION)
                                    ? 0
                                    : verdict.madeAtMillis() + SCRIPT_INTERVAL_MILLIS)));
        }
        return forgotten ? simulation.nowMillis() : nextDueMillis();
    }

    long nextDueMillis() {
        long stale = scripts.values().stream()
                .mapToLong(ScriptVerdict::staleAtMillis)
                .min()
                .orElse(Long.MAX_VALUE);
        return Math.max(stale, simulation.nowMillis());
    }

    /** What the first failing check says, which may be ""; empty if all hold. */
    Optional<String> firstMissing(Scenario.Objective objective) {
        Optional<String> missing = Optional.empty();
        for (Scenario.Check check : objective.checks()) {
            Expression expression = check.expression();
            if (missing.isPresent()) {
                scripts.remove(check);
            } else if (expression == null) {
                missing = scriptVerdict(check).missing();
            } else if (!holds(expression)) {
                missing = Optional.of(check.missing());
            }
        }
        return missing;
    }

    void forget(Scenario.Objective objective) {
        objective.checks().forEach(scripts::remove);
    }

    boolean holds(Expression expression) {
        return expressions.computeIfAbsent(
                expression, unused -> expression.holds(simulation.cluster().facts()));
    }

    /** The work done since the last call, in steps; at least 1. */
    int takeCost() {
        int taken = cost + 1;
        cost = 0;
        return taken;
    }

    private ScriptVerdict scriptVerdict(Scenario.Check check) {
        ScriptVerdict known = scripts.get(check);
        if (known != null && known.staleAtMillis() > simulation.nowMillis()) {
            return known;
        }
        cost += SCRIPT_COST_STEPS;
        Simulation copy = simulation.fork();
        CommandResult result = copy.await(
                copy.cluster().commands().startClean(check.script(), SCRIPT_TIMEOUT_MILLIS, scenario.files()));
        String said = Ascii.truncate(
                result.stdout().strip().lines().reduce("", (earlier, last) -> last), MAX_MISSING_LENGTH, "...");
        ScriptVerdict verdict = new ScriptVerdict(
                result.exitCode() == 0
                        ? Optional.empty()
                        : Optional.of(check.missing().isEmpty() ? said : check.missing()),
                simulation.nowMillis(),
                Long.MAX_VALUE);
        scripts.put(check, verdict);
        return verdict;
    }
}
