package dev.kubesim.service.classroom;

import dev.kubesim.engine.scenario.Progress;
import java.util.UUID;

/**
 * One assignment of a class.
 *
 * @param place orders the class's assignments
 * @param isPrepared whether every member is given a lab on joining, as in a class that is made with one scenario
 */
public record ClassAssignment(
        UUID id, ClassRecord group, String name, int place, boolean isPrepared, LabPlan plan, Rules rules) {
    /** The scenario's objectives and points, with nothing won. */
    public Progress outline() {
        return plan.standing().progress();
    }

    ClassAssignment with(LabPlan newPlan, Rules newRules) {
        return new ClassAssignment(id, group, name, place, isPrepared, newPlan, newRules);
    }
}
