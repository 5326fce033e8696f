package dev.kubesim.engine.referee;

import dev.kubesim.engine.scenario.Expression;
import dev.kubesim.engine.scenario.Scenario;
import java.util.LinkedHashMap;
import java.util.Map;

/** Evaluates expressions in one lab, and remembers each result until something that it reads has changed. */
final class Expressions {
    private final JudgedLab simulation;
    private final String given;
    private final Map<Expression, Boolean> results = new LinkedHashMap<>();

    /** @param given what they read as {@code each} */
    Expressions(JudgedLab simulation, String given) {
        this.simulation = simulation;
        this.given = given;
    }

    /** Whether any result was forgotten. */
    boolean noteChange(String topic) {
        return results.keySet().removeIf(expression -> expression.reads(topic));
    }

    void forgetAll() {
        results.clear();
    }

    boolean isDecided(Expression expression) {
        return results.containsKey(expression);
    }

    boolean holds(Expression expression) {
        return results.computeIfAbsent(
                expression, unused -> expression.holds(simulation.backstage().facts(), given));
    }

    Failure explain(Scenario.Check check, Expression expression) {
        return Failure.of(check, expression.explain(simulation.backstage().facts(), given));
    }
}
