package dev.kubesim.engine.referee;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Expression;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a {@code survive} check on the lab as it was at one instant: an ordeal for each item, until one fails. */
final class Trial {
    private static final int MAX_ITEMS = 20;
    private static final long MAX_STEPS = 1_000_000;

    private final JudgedLab origin;
    private final Scenario.Check check;
    private final Scenario.Survive survive;
    private final JsonObject files;
    private final Consumer<JudgedLab> whenEnded;
    private final Deque<String> items = new ArrayDeque<>();
    private @Nullable Ordeal ordeal;
    private @Nullable Verdict verdict;
    private long steps;

    Trial(
            JudgedLab lab,
            Scenario.Check check,
            Scenario.Survive survive,
            JsonObject files,
            Consumer<JudgedLab> whenEnded) {
        this.check = check;
        this.survive = survive;
        this.files = files;
        this.whenEnded = whenEnded;
        // It is the cluster that must come through, and not a loop in the student's terminal.
        origin = lab.fork();
        origin.backstage().endCommands();
        Expression forEach = survive.forEach();
        try {
            items.addAll(
                    forEach == null
                            ? List.of("")
                            : forEach.texts(lab.backstage().facts()));
            if (items.isEmpty()) {
                verdict = Verdict.fails(
                        Failure.of(check, check.missing().replace("$EACH", "..."), "forEach gives nothing to try"));
            } else if (items.size() > MAX_ITEMS) {
                verdict = Verdict.fails(Failure.uncheckable(
                        check, "it would take " + items.size() + " copies of the lab, and the limit is " + MAX_ITEMS));
            }
        } catch (BadInputException absent) {
            verdict = Verdict.fails(
                    Failure.of(check, check.missing().replace("$EACH", "..."), "forEach: " + absent.getMessage()));
        }
    }

    Optional<Verdict> verdict() {
        return Optional.ofNullable(verdict);
    }

    Optional<JudgedLab> failedCopy() {
        return verdict != null && verdict.trial() == Progress.Trial.FAILED
                ? Optional.of(requireNonNull(ordeal).copy())
                : Optional.empty();
    }

    /** Returns the steps taken: from 1 to {@code maxSteps}. */
    int proceed(int maxSteps) {
        if (steps > MAX_STEPS) {
            verdict = Verdict.fails(
                    Failure.uncheckable(check, "the copy of the lab takes more than " + MAX_STEPS + " steps"));
        } else if (ordeal == null) {
            String item = items.remove();
            ordeal = new Ordeal(items.isEmpty() ? origin : origin.fork(), check, survive, item, files, whenEnded);
            return Math.min(maxSteps, ScriptRun.COPY_STEPS);
        } else if (ordeal.verdict().isEmpty()) {
            int taken = ordeal.proceed((int) Math.min(maxSteps, MAX_STEPS + 1 - steps));
            steps += taken;
            return taken;
        } else if (ordeal.verdict().get().holds() && !items.isEmpty()) {
            ordeal = null;
        } else {
            verdict = ordeal.verdict().get();
        }
        return 1;
    }
}
