package dev.kubesim.engine.referee;

import com.google.common.base.Ascii;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Expression;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Stage;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotFoundException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Runs a scenario on a simulation: fires its incidents, judges its objectives and sells its hints.
 *
 * <p>It stands outside the simulation, and all that it does there is an input. So a journal replays without it, and a
 * snapshot holds no check, hint or solution. A host moves a scenario's lab with {@link #runUntil} in place of the
 * simulation's own, and makes a new referee after every restore.
 */
public final class Referee {
    /** Where a referee's decisions go. */
    public interface Host {
        /** Journals the input and applies it. */
        void apply(Input<?> input);

        /** Stores the student's standing, which has changed, together with the inputs just applied. */
        void record(Ledger ledger, Progress progress);
    }

    /** A hint that has been paid for. */
    public record TakenHint(String objective, String text, int cost, int remaining) {}

    private final JudgedLab simulation;
    private final Scenario scenario;
    private final Host host;
    private final Stage stage;
    private final Checks checks;
    private final List<ScenarioInput.Report> reports = new ArrayList<>();
    private Ledger ledger;
    private long reviewAtMillis;

    public Referee(JudgedLab simulation, Scenario scenario, Ledger ledger, Host host) {
        this.simulation = simulation;
        this.scenario = scenario;
        this.ledger = ledger;
        this.host = host;
        this.stage = simulation.backstage().stage();
        this.checks = new Checks(simulation, scenario);
        this.reviewAtMillis = simulation.nowMillis();
        stage.onChange(topic -> {
            reviewBy(checks.noteChange(topic));
            stage.hintWantedFor().ifPresent(objective -> reviewBy(simulation.nowMillis()));
        });
    }

    /** Does the scenario's set-up in a new lab. That is a student's starting point, and may be shared as a snapshot. */
    public static <L extends JudgedLab> L setUp(Scenario scenario, L newLab) {
        ScenarioSetUp.run(scenario, newLab);
        return newLab;
    }

    /** Where the student stood in this state of a scenario's lab. */
    public static Optional<Progress> progressIn(JudgedLab simulation) {
        return simulation.backstage().stage().progress();
    }

    /** Ends the scenario's running scripts, which are secret, in a copy of a lab that its student is to be given. */
    public static void endScripts(JudgedLab copy) {
        copy.backstage().removeSecrets();
        copy.advance(Duration.ZERO);
    }

    List<String> noticesOfChecks() {
        return checks.notices();
    }

    public Ledger ledger() {
        return ledger;
    }

    public Progress progress() {
        return stage.progress().orElseGet(() -> Progress.of(scenario, ledger));
    }

    /** When there is next something to do, for the cluster or for the referee. */
    public long nextDueMillis() {
        return Math.min(simulation.nextDueMillis(), reviewAtMillis);
    }

    /**
     * As {@link JudgedLab#runUntil}, and reviews the lab at each instant at which that could change something. The
     * steps of a check count too, so a review may take many calls, during which the lab's clock stands still.
     */
    public boolean runUntil(long targetMillis, int maxSteps) {
        long target = Math.max(targetMillis, simulation.nowMillis());
        long budget = maxSteps;
        while (nextDueMillis() <= target) {
            long before = simulation.steps();
            if (budget <= 0 || !simulation.runUntil(nextDueMillis(), (int) budget)) {
                return false;
            }
            budget -= simulation.steps() - before;
            if (budget > 0 && reviewAtMillis <= simulation.nowMillis()) {
                int taken = workOnVerdicts((int) budget);
                if (taken == 0) {
                    review();
                }
                budget -= Math.max(1, taken);
            }
        }
        return simulation.runUntil(target, 0);
    }

    /** Charges for the next hint of an objective, or for "" of the first open one. A visiting instructor only reads it. */
    public TakenHint takeHint(String objectiveId, boolean isFree) {
        Scenario.Objective objective = objectiveId.isEmpty()
                ? open().stream().findFirst().orElseThrow(() -> new BadInputException("every objective is done"))
                : scenario.objective(objectiveId)
                        .orElseThrow(() -> new NotFoundException("there is no objective \"" + objectiveId + "\""));
        if (ledger.statusOf(objective) != Progress.Status.OPEN) {
            throw new BadInputException("the objective \"" + objective.id() + "\" is "
                    + Ascii.toLowerCase(ledger.statusOf(objective).name()));
        }
        int taken = ledger.hintsTakenFor(objective).size();
        if (taken == objective.hints().size()) {
            throw new BadInputException("there are no more hints for \"" + objective.id() + "\"");
        }
        Scenario.Hint hint = objective.hints().get(taken);
        if (isFree) {
            return new TakenHint(
                    objective.id(), hint.text(), 0, objective.hints().size() - taken);
        }
        while (workOnVerdicts(Integer.MAX_VALUE) > 0) {
            // Once an instant's work is done, every verdict is in already.
        }
        ledger = ledger.withHintTaken(objective);
        report(
                "hint",
                "Took hint " + (taken + 1) + " for \"" + objective.title() + "\"",
                JsonObject.of("objective", objective.id(), "cost", hint.cost()));
        judge();
        return new TakenHint(
                objective.id(), hint.text(), hint.cost(), objective.hints().size() - taken - 1);
    }

    /**
     * Works on the next verdict that a review needs, and returns the steps taken; 0 when all are in. A review changes
     * nothing before then, so its inputs and the standing that they lead to are always stored together.
     */
    private int workOnVerdicts(int maxSteps) {
        Ledger ahead = ledger;
        for (Scenario.Objective objective : scenario.objectives()) {
            if (ahead.statusOf(objective) == Progress.Status.OPEN) {
                Optional<Scenario.Check> check = checks.firstNotHolding(objective);
                if (check.isPresent() && !checks.isDecided(check.get())) {
                    return checks.work(check.get(), maxSteps);
                } else if (check.isEmpty() && heldAt(objective) <= simulation.nowMillis()) {
                    ahead = ahead.withAchieved(objective);
                }
            }
        }
        for (Scenario.Incident incident : scenario.incidents()) {
            Expression when = incident.when();
            if (when != null && isArmed(incident, ahead) && !checks.isDecided(when)) {
                checks.holds(when);
                return 1;
            }
        }
        return 0;
    }

    private void review() {
        reviewAtMillis = Long.MAX_VALUE;
        stage.hintWantedFor().ifPresent(this::answerHint);
        judge();
        scenario.incidents().stream()
                .filter(incident -> !stage.hasFired(incident.id()))
                .forEach(this::consider);
        reviewBy(checks.nextDueMillis());
    }

    private void answerHint(String objective) {
        Stage.HintAnswer answer;
        try {
            TakenHint hint = takeHint(objective, stage.isHintFree());
            answer = new Stage.HintAnswer(
                    hint.text() + "\n(" + hint.objective() + ": this cost " + hint.cost() + ", and " + hint.remaining()
                            + " left)",
                    false);
        } catch (BadInputException refusal) {
            answer = new Stage.HintAnswer(String.valueOf(refusal.getMessage()), true);
        }
        host.apply(new ScenarioInput.AnswerHint(answer));
    }

    /** Prerequisites come earlier in the file, so one pass also judges whatever it unlocks. */
    private void judge() {
        List<Progress.Entry> entries = new ArrayList<>();
        for (Scenario.Objective objective : scenario.objectives()) {
            entries.add(
                    ledger.statusOf(objective) == Progress.Status.OPEN
                            ? judge(objective)
                            : Progress.Entry.of(objective, ledger, "", null));
        }
        checks.keepOnlyFor(open());
        Progress progress = Progress.of(scenario, ledger, entries);
        if (!stage.progress().equals(Optional.of(progress))) {
            host.apply(new ScenarioInput.ShowProgress(progress));
            host.record(ledger, progress);
        }
        // After the progress, so that the lab at such an event shows the score that the event tells of.
        reports.forEach(host::apply);
        reports.clear();
    }

    private Progress.Entry judge(Scenario.Objective objective) {
        Optional<String> missing = checks.firstNotHolding(objective).flatMap(checks::missing);
        if (missing.isPresent()) {
            return Progress.Entry.of(objective, ledger, missing.get(), null);
        }
        if (heldAt(objective) > simulation.nowMillis()) {
            reviewBy(heldAt(objective));
            return Progress.Entry.of(objective, ledger, "", holdingSince(objective));
        }
        ledger = ledger.withAchieved(objective);
        JsonObject standing = JsonObject.of("score", ledger.score(scenario), "maxScore", scenario.maxScore());
        report(
                "objective",
                "Achieved \"" + objective.title() + "\"",
                standing.with("objective", objective.id()).with("points", objective.points()));
        if (open().isEmpty()) {
            report("complete", "Completed \"" + scenario.title() + "\"", standing);
        }
        return Progress.Entry.of(objective, ledger, "", null);
    }

    private long holdingSince(Scenario.Objective objective) {
        return progress()
                .entry(objective.id())
                .map(Progress.Entry::holdingSinceMillis)
                .orElse(simulation.nowMillis());
    }

    private long heldAt(Scenario.Objective objective) {
        return holdingSince(objective) + objective.holdSeconds() * 1000L;
    }

    /** Whether nothing but its condition keeps the incident from being scheduled. */
    private boolean isArmed(Scenario.Incident incident, Ledger standing) {
        return !stage.hasFired(incident.id())
                && stage.dueAt(incident.id()).isEmpty()
                && (incident.afterObjective().isEmpty() || standing.achieved().contains(incident.afterObjective()));
    }

    private void consider(Scenario.Incident incident) {
        Expression when = incident.when();
        if (isArmed(incident, ledger) && (when == null || checks.holds(when))) {
            host.apply(new ScenarioInput.ScheduleIncident(
                    incident.id(), simulation.nowMillis() + incident.afterSeconds() * 1000L));
        }
        long due = stage.dueAt(incident.id()).orElse(Long.MAX_VALUE);
        if (due <= simulation.nowMillis()) {
            host.apply(new ScenarioInput.FireIncident(incident.id(), incident.happening(), scenario.files()));
        } else {
            reviewBy(due);
        }
    }

    private List<Scenario.Objective> open() {
        return scenario.objectives().stream()
                .filter(objective -> ledger.statusOf(objective) == Progress.Status.OPEN)
                .toList();
    }

    private void report(String kind, String message, JsonObject data) {
        reports.add(new ScenarioInput.Report(message, data.with("kind", kind)));
    }

    private void reviewBy(long millis) {
        reviewAtMillis = Math.min(reviewAtMillis, millis);
    }
}
