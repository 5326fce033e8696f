package dev.kubesim.engine.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.referee.RefereedLab;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.scenario.ScenarioResources;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A school can grade on each built-in scenario: right work wins it, wrong work does not, and its texts can be followed. */
final class BuiltInScenariosTest {
    private static final String NAMES = "dev.kubesim.engine.scenario.ScenarioResources#builtInNames";
    private static final Pattern COMMAND = Pattern.compile("`(kubectl [^`]+)`");
    private static final int TIMED_OUT = 124;

    private static Scenario read(String name) {
        return ScenarioReader.read(ScenarioResources.builtIn(name).orElseThrow());
    }

    @ParameterizedTest
    @MethodSource(NAMES)
    void passesVerifyStrictly(String name) {
        Verification report = ScenarioVerifier.verify(read(name), ScenarioVerifier.DEFAULT_SEEDS, Simulation::start);

        assertThat(report.passed(true)).as(report.toText(true)).isTrue();
        assertThat(report.warnings()).isEmpty();
        assertThat(report.notices()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(NAMES)
    void everyObjectiveListsThreeWrongAnswersAndAnotherRightOne(String name) {
        assertThat(read(name).objectives()).allSatisfy(objective -> {
            assertThat(objective.wrong()).as(objective.id()).hasSizeGreaterThanOrEqualTo(3);
            assertThat(objective.alsoRight()).as(objective.id()).isNotEmpty();
        });
    }

    @ParameterizedTest
    @MethodSource(NAMES)
    void everyCommandInABriefingOrHintRunsAsPrinted(String name) {
        Scenario file = read(name);
        Scenario scenario = file.with(file.variables().draw(4));
        RefereedLab<Simulation> lab = RefereedLab.start(scenario, 4, Simulation::start);

        runCommandsOf(Stream.of(scenario.briefing()), lab, scenario);
        for (Scenario.Objective objective : scenario.objectives()) {
            runCommandsOf(objective.hints().stream().map(Scenario.Hint::text), lab, scenario);
            lab.execute(objective.solution());
            lab.advanceUntil(() -> lab.referee().ledger().achieved().contains(objective.id()), Duration.ofMinutes(20));
        }
        assertThat(lab.referee().ledger().score(scenario)).isEqualTo(scenario.maxScore());
    }

    /** Each in a copy of the lab. A watch, and a drain that a budget holds up, never end. */
    private static void runCommandsOf(Stream<String> texts, RefereedLab<Simulation> lab, Scenario scenario) {
        List<String> commands = texts.flatMap(text -> COMMAND.matcher(text).results())
                .map(match -> match.group(1))
                .toList();
        for (String command : commands) {
            RefereedLab<Simulation> copy = new RefereedLab<>(
                    lab.simulation().fork(), scenario, lab.referee().ledger());
            CommandResult result = copy.execute("timeout 10 " + command);

            assertThat(result.exitCode()).as(command + "\n" + result.stderr()).isIn(0, TIMED_OUT);
            assertThat(copy.simulation().notices()).as(command).isEmpty();
        }
    }
}
