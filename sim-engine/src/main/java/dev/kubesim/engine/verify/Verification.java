package dev.kubesim.engine.verify;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code verify} found.
 *
 * @param runs how often the scenario was played from start to end
 * @param mutants how many wrong answers of its own it played
 * @param notices the message of each that a right answer met. Like warnings, they fail nothing.
 */
public record Verification(
        Scenario scenario,
        int runs,
        int mutants,
        List<Problem> problems,
        List<Answer> answers,
        List<Cheat> cheats,
        List<Warning> warnings,
        List<String> notices) {

    /** How a run plays. */
    public enum Mode {
        /** Types each solution as soon as the last objective is won. */
        PROMPT,
        /** Before each solution, waits until every incident that is due has happened and taken effect. */
        SLOW,
        /** Does nothing, with every objective open. */
        IDLE
    }

    /** What went wrong. */
    public enum Fault {
        SETUP_FAILED,
        INCIDENT_FAILED,
        NOT_WON,
        WON_FOR_FREE,
        CONSTRAINT_BROKEN,
        RIGHT_ANSWER_LOST,
        WRONG_ANSWER_WON
    }

    /**
     * @param variables as they were drawn
     * @param objective "" where none is to blame
     */
    public record Problem(
            Mode mode,
            long seed,
            JsonObject variables,
            Fault fault,
            String objective,
            String message,
            List<FailedCheck> checks) {}

    /**
     * @param path such as "objectives[0].checks[1]"
     * @param values what it read, by how the check spells it
     */
    public record FailedCheck(String path, String name, String missing, String error, Map<String, String> values) {}

    /** One that an objective lists, as right or as wrong. */
    public record Answer(String objective, String name, boolean isRight, boolean wins, String outcome) {
        boolean isAsListed() {
            return wins == isRight;
        }
    }

    /**
     * A mutant that wins.
     *
     * @param reason why its author accepts it; null if they have not
     */
    public record Cheat(
            String objective,
            String name,
            String script,
            String outcome,
            JsonObject variables,
            @Nullable String reason) {
        public boolean isAccepted() {
            return reason != null;
        }
    }

    public record Warning(String objective, String message) {}

    /** @param isStrict whether a cheat fails it, unless that is accepted */
    public boolean passed(boolean isStrict) {
        return problems.isEmpty() && (!isStrict || cheats.stream().allMatch(Cheat::isAccepted));
    }

    public JsonObject toJson(boolean isStrict) {
        return new ReportJson(scenario).of(this, isStrict);
    }

    /** For a terminal: the verdict, then each finding. */
    public String toText(boolean isStrict) {
        return ReportText.of(toJson(isStrict));
    }
}
