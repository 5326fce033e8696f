package dev.kubesim.engine.referee;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.text.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Judges an attempt anew under a mended scenario, while its journal is replayed. It changes nothing in the lab: the incidents
 * are those that the student met. The hints stay bought, and the answers and the submission count where they were given.
 */
public final class Regrader {
    /** @param beforeSubmission null unless it was submitted */
    public record Outcome(
            Ledger ledger, Progress progress, @Nullable Ledger beforeSubmission) {}

    private final Scenario scenario;
    private final boolean isExam;
    private final Ledger start;
    private @Nullable JudgedLab lab;
    private @Nullable Referee referee;
    private @Nullable Ledger beforeSubmission;

    /** @param earlier the attempt's ledger, for its variables and hints */
    public Regrader(Scenario mended, Ledger earlier, boolean isExam) {
        this.scenario = drawnAs(mended, earlier);
        this.isExam = isExam;
        this.start = Ledger.begin(scenario.values()).withHintsTaken(earlier.hintsTaken());
    }

    static Scenario drawnAs(Scenario mended, Ledger earlier) {
        return mended.with(mended.variables().carriedOver(earlier.variables()));
    }

    /** Goes on in the state that the attempt started from, or in the next that it was restored to. */
    public void enter(JudgedLab state) {
        lab = state;
        referee = new Referee(state, scenario, referee == null ? start : referee.ledger(), new Referee.Host() {
            @Override
            public void apply(Input<?> input) {
                // The journal has what the first referee did.
            }

            @Override
            public void handedIn(Ledger before) {
                beforeSubmission = before;
            }
        });
        referee.setExam(isExam);
        referee.onlyWatch();
    }

    /** Takes one step of the lab's or of a check's toward a moment of the journal. False if there is none left to take. */
    public boolean stepToward(long steps, long millis) {
        JudgedLab state = requireNonNull(lab);
        Referee judging = requireNonNull(referee);
        if (judging.workIfDue()) {
            return true;
        }
        long next = judging.nextDueMillis();
        boolean isTimers = next == state.nextDueMillis();
        if (next > millis || (isTimers && state.steps() >= steps)) {
            return false;
        }
        state.runUntil(next, 1);
        return true;
    }

    /** For each input of the journal, before it is applied. */
    public void saw(Input<?> input) {
        if (!(input instanceof ScenarioInput.Report report)) {
            return;
        }
        Referee judging = requireNonNull(referee);
        JsonObject data = report.data();
        if (data.string("kind").equals(Referee.ANSWERED)) {
            try {
                judging.answer(Actor.SCENARIO, data.string("objective"), data.string("answer"));
            } catch (BadInputException refusal) {
                // The mended scenario would not have taken it: an earlier answer is right now, say.
            }
        } else if (data.string("kind").equals(Referee.SUBMITTED)) {
            judging.submit(Actor.SCENARIO);
        } else if (data.string("kind").equals(Referee.REOPENED) && beforeSubmission != null) {
            judging.reopen(beforeSubmission);
            beforeSubmission = null;
        }
    }

    /** For an attempt that ended with its lab, which is judged then only if an objective waits for that. */
    public void closeUnsubmitted() {
        Referee judging = requireNonNull(referee);
        if (scenario.objectives().stream().anyMatch(Scenario.Objective::isJudgedAtSubmission)) {
            judging.submit(Actor.SCENARIO);
            while (judging.workIfDue()) {
                // The lab's clock stands still meanwhile.
            }
        }
    }

    /** What has been earned so far, before the cost of hints and constraints. */
    public int points() {
        return scenario.objectives().stream()
                .mapToInt(requireNonNull(referee).ledger()::earned)
                .sum();
    }

    public Outcome outcome() {
        Referee judging = requireNonNull(referee);
        return new Outcome(judging.ledger(), judging.progress(), beforeSubmission);
    }
}
