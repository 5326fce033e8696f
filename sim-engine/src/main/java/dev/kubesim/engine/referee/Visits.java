package dev.kubesim.engine.referee;

import dev.kubesim.engine.scenario.Expression;

/** Tells what may follow from a visiting instructor's doing, for which the student is not to pay. */
final class Visits {
    /** A dead node's Pods are evicted after nearly six minutes. */
    private static final long AFTERMATH_MILLIS = 600_000;

    /** What follows a student's own change so soon is theirs all the same. */
    private static final long OWN_AFTERMATH_MILLIS = 5_000;

    private final JudgedLab simulation;
    private long visitorsUntilMillis = Long.MIN_VALUE;
    private long studentsUntilMillis = Long.MIN_VALUE;

    Visits(JudgedLab simulation) {
        this.simulation = simulation;
    }

    void noteChange(String topic) {
        boolean isByHand = topic.equals(Expression.WRITE_BY_HAND);
        if ((isByHand || topic.equals(Expression.INTERVENTION) || topic.equals(Expression.VISITORS_FAULT))
                && simulation.isVisitorActing()) {
            visitorsUntilMillis = simulation.nowMillis() + AFTERMATH_MILLIS;
            studentsUntilMillis = Long.MIN_VALUE;
        } else if (isByHand) {
            studentsUntilMillis = simulation.nowMillis() + OWN_AFTERMATH_MILLIS;
        }
    }

    boolean excuseThePresent() {
        return simulation.nowMillis() <= visitorsUntilMillis && simulation.nowMillis() > studentsUntilMillis;
    }
}
