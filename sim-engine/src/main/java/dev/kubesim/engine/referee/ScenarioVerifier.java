package dev.kubesim.engine.referee;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.kernel.EventType;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Stage;
import dev.kubesim.engine.text.BadInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Plays a scenario without a player, to show that it can be won and that nothing in it is free. */
public final class ScenarioVerifier {
    public static final List<Long> DEFAULT_SEEDS = List.of(1L, 2L, 3L);

    /** Longer than a dead node's eviction, the longest back-off and an HPA's window. */
    private static final Duration PATIENCE = Duration.ofMinutes(15);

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
        WON_FOR_FREE
    }

    /** The objective is "" where none is to blame. */
    public record Problem(Mode mode, long seed, Fault fault, String objective, String message) {
        JsonObject toJson() {
            return JsonObject.of(
                            "mode",
                            Ascii.toLowerCase(mode.name()),
                            "seed",
                            seed,
                            "reason",
                            Ascii.toLowerCase(fault.name()).replace('_', '-'),
                            "message",
                            message)
                    .withUnlessEmpty("objective", objective);
        }
    }

    /** @param notices the message of each that a run met. They do not fail a scenario. */
    public record Report(int runs, List<Problem> problems, List<String> notices) {
        public boolean passed() {
            return problems.isEmpty();
        }

        public JsonObject toJson() {
            return JsonObject.of(
                    "passed",
                    passed(),
                    "runs",
                    runs,
                    "problems",
                    Lists.transform(problems, Problem::toJson),
                    "notices",
                    Lists.transform(notices, message -> JsonObject.of("message", message)));
        }
    }

    private final Scenario scenario;
    private final Mode mode;
    private final long seed;
    private final List<Problem> problems = new ArrayList<>();

    private ScenarioVerifier(Scenario scenario, Mode mode, long seed) {
        this.scenario = scenario;
        this.mode = mode;
        this.seed = seed;
    }

    /** @param starter makes an empty lab: {@code Simulation::start} */
    public static Report verify(Scenario scenario, List<Long> seeds, Function<Settings, JudgedLab> starter) {
        List<Problem> problems = new ArrayList<>();
        Set<String> notices = new LinkedHashSet<>();
        for (long seed : seeds) {
            for (Mode mode : Mode.values()) {
                problems.addAll(
                        new ScenarioVerifier(scenario.with(scenario.variables().draw(seed)), mode, seed)
                                .run(starter, notices));
            }
        }
        return new Report(seeds.size() * Mode.values().length, List.copyOf(problems), List.copyOf(notices));
    }

    private List<Problem> run(Function<Settings, JudgedLab> starter, Set<String> notices) {
        RefereedLab<?> lab;
        try {
            lab = RefereedLab.start(mode == Mode.IDLE ? scenario.withoutPrerequisites() : scenario, seed, starter);
        } catch (BadInputException refusal) {
            return List.of(new Problem(mode, seed, Fault.SETUP_FAILED, "", String.valueOf(refusal.getMessage())));
        }
        if (mode == Mode.IDLE) {
            idle(lab);
        } else {
            solve(lab);
        }
        lab.simulation().drainEvents().stream()
                .filter(event -> event.type() == EventType.SCENARIO
                        && event.data().string("kind").equals("incident-failed"))
                .forEach(event -> report(Fault.INCIDENT_FAILED, "", event.message()));
        lab.simulation().notices().forEach(notice -> notices.add(notice.message()));
        notices.addAll(lab.referee().noticesOfChecks());
        return problems;
    }

    private void idle(RefereedLab<?> lab) {
        awaitIncidents(lab);
        lab.advance(Duration.ofSeconds(scenario.objectives().stream()
                .mapToInt(Scenario.Objective::holdSeconds)
                .max()
                .orElse(0)));
        lab.referee()
                .ledger()
                .achieved()
                .forEach(id -> report(Fault.WON_FOR_FREE, id, "its checks hold although the student does nothing"));
    }

    private void solve(RefereedLab<?> lab) {
        for (Scenario.Objective objective : scenario.objectives()) {
            if (mode == Mode.SLOW) {
                awaitIncidents(lab);
            }
            CommandResult result = lab.execute(objective.solution());
            if (!lab.advanceUntil(
                    () -> lab.referee().ledger().achieved().contains(objective.id()),
                    PATIENCE.plusSeconds(objective.holdSeconds()))) {
                String missing = lab.referee()
                        .progress()
                        .entry(objective.id())
                        .map(Progress.Entry::missing)
                        .orElse("");
                report(
                        Fault.NOT_WON,
                        objective.id(),
                        "its checks do not hold after its solution"
                                + (missing.isEmpty() ? "" : ": " + missing)
                                + (result.exitCode() == 0
                                        ? ""
                                        : " (the solution ended with exit code " + result.exitCode() + ": "
                                                + result.stderr().strip() + ")"));
                return;
            }
        }
    }

    private void awaitIncidents(RefereedLab<?> lab) {
        Stage stage = lab.simulation().backstage().stage();
        // Each incident fires once, so there are no more rounds than incidents.
        do {
            long last = scenario.incidents().stream()
                    .mapToLong(incident -> stage.dueAt(incident.id()).orElse(0))
                    .max()
                    .orElse(0);
            lab.advance(PATIENCE.plusMillis(Math.max(0, last - lab.simulation().nowMillis())));
        } while (scenario.incidents().stream()
                .anyMatch(incident -> stage.dueAt(incident.id()).isPresent()));
    }

    private void report(Fault fault, String objective, String message) {
        problems.add(new Problem(mode, seed, fault, objective, message));
    }
}
