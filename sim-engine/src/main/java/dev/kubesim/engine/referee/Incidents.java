package dev.kubesim.engine.referee;

import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.engine.scenario.Expression;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Stage;

/** Schedules a scenario's incidents, and fires them. */
final class Incidents {
    private final JudgedLab simulation;
    private final Scenario scenario;
    private final Expressions expressions;
    private final Referee.Host host;

    Incidents(JudgedLab simulation, Scenario scenario, Expressions expressions, Referee.Host host) {
        this.simulation = simulation;
        this.scenario = scenario;
        this.expressions = expressions;
        this.host = host;
    }

    /** Evaluates one condition that {@link #consider} would, and says whether there was one. */
    boolean work(Ledger ledger) {
        for (Scenario.Incident incident : scenario.incidents()) {
            Expression when = incident.when();
            if (when != null && isArmed(incident, ledger) && !expressions.isDecided(when)) {
                expressions.holds(when);
                return true;
            }
        }
        return false;
    }

    /** Says when the next is due. */
    long consider(Ledger ledger) {
        long next = Long.MAX_VALUE;
        for (Scenario.Incident incident : scenario.incidents()) {
            Expression when = incident.when();
            if (isArmed(incident, ledger) && (when == null || expressions.holds(when))) {
                host.apply(new ScenarioInput.ScheduleIncident(
                        incident.id(), simulation.nowMillis() + incident.afterSeconds() * 1000L));
            }
            long due = stage().dueAt(incident.id()).orElse(Long.MAX_VALUE);
            if (due <= simulation.nowMillis()) {
                host.apply(new ScenarioInput.FireIncident(incident.id(), incident.happening(), scenario.files()));
            } else {
                next = Math.min(next, due);
            }
        }
        return next;
    }

    /** Whether nothing but its condition keeps the incident from being scheduled. */
    private boolean isArmed(Scenario.Incident incident, Ledger ledger) {
        return !stage().hasFired(incident.id())
                && stage().dueAt(incident.id()).isEmpty()
                && (incident.afterObjective().isEmpty() || ledger.achieved().contains(incident.afterObjective()));
    }

    private Stage stage() {
        return simulation.backstage().stage();
    }
}
