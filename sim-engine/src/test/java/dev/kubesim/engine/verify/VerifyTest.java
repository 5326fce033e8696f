package dev.kubesim.engine.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

/** What wins, for each way of judging, and what the report says of it. */
final class VerifyTest {
    private static final String MAPS = """
            title: Maps
            briefing: Set `mode` to fast.
            setup: kubectl create configmap settings --from-literal=mode=slow
            objectives:
              - id: tune
                title: Tune it
                checks:
                  - cel: configmap.settings.data.mode != 'slow'
                    missing: It is still slow.
                solution: kubectl patch configmap settings -p '{"data":{"mode":"fast"}}'
            """;

    private static final String WEB = """
            title: Web
            setup: |
              kubectl create deployment web --image=nginx:1.27
              kubectl rollout status deployment/web
            """;

    static Verification verify(String file) {
        return ScenarioVerifier.verify(ScenarioReader.read(Bytes.utf8(file)), List.of(1L), Simulation::start);
    }

    static List<String> cheats(Verification report) {
        assertThat(report.problems()).isEmpty();
        return report.cheats().stream()
                .map(cheat -> cheat.objective() + ": " + cheat.name())
                .toList();
    }

    private static List<String> problems(Verification report) {
        return report.problems().stream()
                .map(problem -> problem.fault() + " " + problem.objective() + ": " + problem.message())
                .distinct()
                .toList();
    }

    @Test
    void aCheatFailsOnlyAStrictRunAndOnlyUntilItIsAcceptedOrMended() {
        Verification weak = verify(MAPS);
        assertThat(weak.passed(false)).isTrue();
        assertThat(weak.toText(true)).isEqualTo("""
                FAILED (3 runs, 0 listed answers, 2 mutants)
                  cheat tune "change data.mode=fast": wins
                    | kubectl patch configmap settings -p '{"data":{"mode":"fasx"}}'
                  Mend the checks, or list a cheat under its objective: accepted: [{cheat: "NAME", reason: WHY}]""");

        String accepting = MAPS + "    accepted: [{cheat: change data.*, reason: Any will do.}]\n";
        assertThat(verify(accepting).toText(true))
                .startsWith("passed")
                .endsWith("accepted tune \"change data.mode=fast\": Any will do.");

        assertThat(verify(accepting.replace("!= 'slow'", "== 'fast'")).toText(true))
                .startsWith("passed")
                .endsWith("warning tune: \"change data.*\" is accepted, and no such cheat wins");
    }

    @Test
    void theManualsExampleGivesTheManualsReport() throws IOException {
        String manual = Files.readString(Path.of("../docs/verifying.md"));
        int start = manual.indexOf("```yaml\n") + 8;
        Bytes example = Bytes.utf8(manual.substring(start, manual.indexOf("```", start)));

        Verification report = ScenarioVerifier.verify(
                ScenarioReader.read(example), ScenarioVerifier.DEFAULT_SEEDS, Simulation::start);

        assertThat(manual).contains("faster.yaml: " + report.toText(true) + "\n```");
    }

    @Test
    void listedAnswersMustDoAsTheyAreListed() {
        Verification report = verify(MAPS + """
                    alsoRight:
                      - {name: made anew, script: kubectl delete cm settings; kubectl create cm settings --from-literal=mode=fast}
                      - {name: elsewhere, script: kubectl create cm other --from-literal=mode=fast}
                    wrong:
                      - {name: deleted, script: kubectl delete cm settings}
                      - {name: mistyped, script: kubectl delet cm settings}
                      - name: late and empty
                        script: |
                          sleep 600; kubectl patch cm settings -p '{"data":{"mode":""}}'
                """);

        assertThat(problems(report))
                .containsExactly(
                        "RIGHT_ANSWER_LOST tune: \"elsewhere\" earns 0 of 10 points: It is still slow.",
                        "WRONG_ANSWER_WON tune: \"late and empty\" wins");
        assertThat(report.answers())
                .extracting(Verification.Answer::wins)
                .containsExactly(true, false, false, false, true);
        assertThat(report.warnings())
                .singleElement()
                .extracting(Verification.Warning::message)
                .asString()
                .startsWith("the wrong answer \"mistyped\" changes nothing (it ended with exit code 1");
    }

    @Test
    void aFailureNamesItsCheckItsErrorAndWhatItRead() {
        assertThat(verify(MAPS.replace("!= 'slow'", "== 'quick'")).toText(false))
                .contains("line 8: objectives[0].checks[0]: is false\n      configmap.settings.data.mode = \"fast\"");
        assertThat(verify(MAPS.replace("data.mode !=", "data.speed !=")).toText(false))
                .contains("line 8: objectives[0].checks[0]: no such key: speed");
        assertThat(verify(MAPS.replaceFirst("cel: .*", "script: kubectl get cm absent"))
                        .toText(false))
                .contains("objectives[0].checks[0]: the script ended with exit code 1: Error from server (NotFound)");
    }

    @Test
    void everyChoiceIsPlayedAndNamesHoldForEveryDraw() {
        String file = """
                title: Drawn
                variables:
                  app: {oneOf: [shop, cart, feed, mail]}
                  fault: {oneOf: [{key: mode}, {key: pace}]}
                setup: kubectl create deployment ${{ app }} --image=nginx:1.27-absent
                objectives:
                  - id: calm
                    title: Calm it
                    checks: [{cel: "!pods.exists(p, p.status.phase == 'Pending')"}]
                    solution: kubectl set image deployment/${{ app }} nginx=nginx:1.27
                """;
        Verification report = verify(file);
        assertThat(report.runs()).isEqualTo(12);
        assertThat(cheats(report))
                .containsOnlyOnce("calm: delete deployment/${{ app }}")
                .noneMatch(name -> name.contains("shop"));
        assertThat(verify(file + "    accepted: [{cheat: '* deployment/${{ app }}', reason: r}]\n")
                        .passed(true))
                .isTrue();

        assertThat(verify(file.replace("solution: ", "solution: test ${{ app }} != mail && "))
                        .problems())
                .isNotEmpty()
                .allMatch(problem -> problem.variables().string("app").equals("mail"));
    }

    @Test
    void partOfTheSolutionMayEarnPartOfThePointsAndACheatMayNot() {
        Verification report = verify(WEB + """
                objectives:
                  - id: both
                    title: Both
                    checks:
                      - {cel: "'note' in configmap", points: 4}
                      - {cel: "!pods.exists(p, p.spec.containers[0].image == 'nginx:1.27')", points: 6}
                    solution: kubectl create configmap note; kubectl set image deployment/web nginx=nginx:1.26
                    wrong: [{name: half, script: kubectl create configmap note}]
                """);

        assertThat(cheats(report)).contains("both: delete deployment/web").noneMatch(name -> name.contains("drop"));
        assertThat(report.cheats().get(0).outcome()).isEqualTo("earns 6 of 10 points");
    }

    @Test
    void aConstraintBeatsACheatUnlessItCostsNothing() {
        String file = WEB + """
                constraints: [{id: up, title: Up, cost: 10, cel: deployment.web.spec.replicas > 0}]
                objectives:
                  - id: leave
                    title: Leave
                    checks: [{cel: "!pods.exists(p, p.spec.containers[0].image == 'nginx:1.27')"}]
                    solution: kubectl set image deployment/web nginx=nginx:1.26
                """;

        assertThat(cheats(verify(file))).noneMatch(name -> name.contains("delete") || name.contains("zero"));
        assertThat(cheats(verify(file.replace("cost: 10", "cost: 0")))).contains("leave: scale-to-zero deployment/web");
        assertThat(problems(
                        verify(file.replace("solution: ", "solution: kubectl scale deployment web --replicas=0; "))))
                .containsExactly("CONSTRAINT_BROKEN leave: its solution breaks the constraint up");
    }

    @Test
    void anObjectiveThatIsJudgedAtSubmissionIsHandedIn() {
        String file = MAPS.replace("    checks:", "    judged: atSubmission\n    checks:") + """
                    wrong:
                      - name: undone
                        script: |
                          kubectl patch cm settings -p '{"data":{"mode":"fast"}}'; sleep 60
                          kubectl patch cm settings -p '{"data":{"mode":"slow"}}'
                """;

        assertThat(cheats(verify(file))).containsExactly("tune: change data.mode=fast");
        assertThat(problems(verify(file.replace("    judged: atSubmission\n", ""))))
                .containsExactly("WRONG_ANSWER_WON tune: \"undone\" wins");
        assertThat(problems(verify(file.replace("!= 'slow'", "== 'quick'"))))
                .containsExactly(
                        "NOT_WON tune: its checks do not hold at submission, after every solution: It is still slow.");
        assertThat(problems(verify(file.replace("!= 'slow'", "!= 'off'"))))
                .anyMatch(problem -> problem.startsWith("WON_FOR_FREE"));
    }

    @Test
    void aQuestionsAnswerIsChangedToo() {
        String file = """
                title: Ask
                objectives:
                  - id: which
                    title: Which
                    checks: [{question: {text: Name a node, cel: "answer.startsWith('node-')"}}]
                    solution: answer which node-2
                """;

        assertThat(cheats(verify(file))).containsExactly("which: change node-2");
        assertThat(cheats(verify(file.replace("cel: \"answer.startsWith('node-')\"", "answers: [node-2]"))))
                .isEmpty();
    }

    @Test
    void aCheatOnTopCountsOnlyIfNoObjectiveNoticesIt() {
        String file = WEB + """
                objectives:
                  - id: vary
                    title: Vary
                    checks: [{cel: "deployment.web.spec.template.spec.containers[0].env.exists(e, e.name == 'A')"}]
                    solution: kubectl set env deployment/web A=b
                  - id: note
                    title: Note
                    checks: [{cel: "'note' in configmap"}]
                    solution: kubectl create configmap note
                """;
        assertThat(cheats(verify(file)))
                .containsExactly(
                        "vary: also scale-to-zero deployment/web",
                        "vary: also swap-image deployment/web",
                        "vary: also swap-command deployment/web");

        String noticing = "'note' in configmap && running['deployment/web'].exists(c, 'nginx' in c.programs)";
        assertThat(cheats(verify(file.replace("'note' in configmap", noticing))))
                .isEmpty();
    }

    @Test
    void anObjectiveThatTheOneBeforeItWinsIsReportedOnceAndNotForEachMutant() {
        String file = MAPS.replace("!= 'slow'", "== 'fast'") + """
                  - id: again
                    title: Again
                    checks: [{cel: "configmap.settings.data.mode == 'fast'"}]
                    solution: kubectl create configmap more; kubectl label configmap more a=b
                """;

        assertThat(cheats(verify(file))).containsExactly("again: do-nothing");
        assertThat(cheats(verify(file.replaceFirst("solution: kubectl create.*", "solution: sleep 5"))))
                .isEmpty();
    }

    @Test
    void stepsThatChangeNothingAreNoFindingAndALoopThatNeverEndsIsStopped() {
        String solution = """
                solution: |
                      kubectl get cm; sleep 3; echo starting; kubectl cordon node-1; kubectl uncordon node-1 || true
                      i=0
                      while [ "$i" != 2 ]; do i=$((i + 1)); done
                      kubectl patch""";

        assertThat(cheats(verify(MAPS.replace("!= 'slow'", "== 'fast'").replace("solution: kubectl patch", solution))))
                .containsExactly("tune: drop kubectl uncordon node-1");
    }

    @Test
    void whatIsOverTheLimitsIsSaid() {
        String steps =
                "solution: " + "kubectl label cm settings a=b --overwrite; ".repeat(Findings.MAX_MUTANTS_OF_A_KIND);

        assertThat(verify(MAPS.replace("solution: ", steps)).toJson(true).objects("warnings"))
                .singleElement()
                .satisfies((JsonObject warning) ->
                        assertThat(warning.string("message")).contains("mutants were not played"));
    }

    @Test
    void itEndsWhenItIsNoLongerWanted() {
        assertThatThrownBy(() -> ScenarioVerifier.verify(
                        ScenarioReader.read(Bytes.utf8(MAPS)), List.of(1L), Simulation::start, () -> true))
                .isInstanceOf(CancellationException.class);
    }
}
