package dev.kubesim.engine.referee;

import static dev.kubesim.engine.referee.Labs.WEB;
import static dev.kubesim.engine.referee.Labs.checking;
import static dev.kubesim.engine.referee.Labs.entry;
import static dev.kubesim.engine.referee.Labs.score;
import static dev.kubesim.engine.referee.Labs.start;
import static dev.kubesim.engine.referee.Labs.unpacked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Constraints, points for checks, questions, submission and exams. */
final class MarkingTest {
    private static final String GUARDED = WEB + """
            constraints:
              - {id: up, title: Stay up, cel: health.web.endpoints > 0, cost: 4, message: It went down.}
              - {id: kept, title: Keep it, cel: "'a' in configmap", cost: 2, afterObjective: a}
              - {id: brief, title: Be brief, cel: "!('b' in configmap)", cost: 1, graceSeconds: 10}
            objectives: [{id: a, title: A, checks: [{cel: "'a' in configmap"}], solution: "true"}]
            """;
    private static final String QUIZ = """
            setup: kubectl create cm made --from-literal=colour=teal
            objectives:
              - id: q
                title: Q
                checks: [{question: {text: 'Which one?', answers: [the sidecar, 42], tries: 2}}]
                hints: [{text: Look closely.}]
                solution: answer q 42
              - id: live
                title: Live
                requires: [q]
                checks: [{question: {text: 'What colour?', choices: [teal, red], cel: answer == configmap.made.data.colour}}]
                solution: answer live teal
            """;

    @Test
    void aLineIsJudgedAsItsCommandsWouldBeOneByOne() {
        RefereedLab<Simulation> lab = start(WEB + """
                objectives:
                  - {id: a, title: A, solution: "true", checks: [{cel: "node['node-1'].spec.unschedulable"}]}
                  - {id: b, title: B, solution: "true", checks: [{script: "kubectl get node node-2 | grep Disabled"}]}
                """);
        lab.execute("kubectl cordon node-1 node-2 && kubectl uncordon node-1 node-2");
        assertThat(score(lab)).isEqualTo(20);
    }

    @Test
    void whatACommandHasWaitedForIsJudgedBeforeTheNextOne() {
        RefereedLab<Simulation> lab = start("""
                title: Drain
                cluster: {nodes: 1}
                setup: kubectl create deployment web --image=registry.example.com/web:1.0 --replicas=30; sleep 60
                objectives:
                  - id: a
                    title: A
                    checks: [{cel: "node['node-1'].spec.unschedulable && !pods.exists(p, has(p.spec.nodeName))"}]
                    solution: "true"
                """);
        lab.execute("kubectl drain node-1 && kubectl uncordon node-1");
        assertThat(score(lab)).isEqualTo(10);
    }

    @Test
    void aConstraintIsSeenWithinALongLineAndCostsOnceThroughARestore() {
        RefereedLab<Simulation> lab = start(GUARDED);
        byte[] start = lab.simulation().snapshotBytes();
        lab.execute(
                "for n in $(seq 30); do kubectl create cm n$n; done; kubectl create cm a; kubectl patch svc web -p '{\"spec\":{\"selector\":{\"app\":\"no\"}}}'; kubectl set selector svc web app=web");
        assertThat(lab.referee().ledger().broken()).containsOnlyKeys("up");
        assertThat(lab.execute("progress").stdout())
                .contains("6 of 10", "[broken] up: Stay up (cost 4)\n         It went down.");

        RefereedLab<Simulation> restored = new RefereedLab<>(
                Simulation.restore(start),
                lab.referee().scenario(),
                lab.referee().ledger());
        restored.execute("kubectl delete deployment web; sleep 5");
        assertThat(score(restored))
                .as("the ConfigMap is gone, but not by the student's doing")
                .isEqualTo(6);
        restored.execute("kubectl create cm a; kubectl delete cm a");
        assertThat(score(restored)).isEqualTo(4);
    }

    @Test
    void aGraceStartsAgainAndOutlastsAReload() {
        RefereedLab<Simulation> lab = start(GUARDED);
        lab.execute("kubectl create cm b; sleep 9; kubectl delete cm b; kubectl create cm b; sleep 9");
        RefereedLab<Simulation> woken = new RefereedLab<>(
                lab.simulation().fork(), lab.referee().scenario(), lab.referee().ledger());
        assertThat(woken.referee().ledger().broken()).isEmpty();
        woken.advance(Duration.ofSeconds(1));
        assertThat(woken.referee().ledger().broken()).containsOnlyKeys("brief");
    }

    @Test
    void onlyChecksThatHoldTogetherEarnTheirPoints() {
        RefereedLab<Simulation> lab = start("""
                objectives:
                  - id: a
                    title: A
                    points: 12
                    holdSeconds: 5
                    solution: "true"
                    checks:
                      - cel: "'gate' in configmap"
                      - {cel: "'x' in configmap", points: 3}
                      - {cel: "'y' in configmap", points: 4, name: Why}
                """);
        lab.execute("kubectl create cm x; sleep 9; kubectl create cm gate; sleep 4");
        assertThat(score(lab)).isZero();
        lab.execute("sleep 1");
        assertThat(score(lab)).isEqualTo(3);
        lab.execute("kubectl delete cm x; kubectl create cm y; sleep 9; kubectl delete cm y");
        assertThat(lab.execute("progress").stdout()).contains("(4 of 12)", "[ ] Part 1 (3)", "[x] Why (4)");
        assertThat(Ledger.of(lab.referee().progress(), JsonObject.EMPTY))
                .isEqualTo(lab.referee().ledger());
        lab.execute("kubectl create cm x; kubectl create cm y; sleep 5");
        assertThat(score(lab)).isEqualTo(12);
    }

    @Test
    void aQuestionHasItsTriesWhateverIsRestored() {
        RefereedLab<Simulation> lab = start(QUIZ);
        byte[] start = lab.simulation().snapshotBytes();
        assertThat(unpacked(start)).contains("Which one?").doesNotContain("the sidecar");
        assertThat(lab.execute("answer live teal").stderr()).isEqualTo("answer: the objective \"live\" is locked\n");
        assertThat(lab.execute("answer q 1; answer q 2; answer q 42"))
                .isEqualTo(new CommandResult(
                        "That is not right (1 try left).\nThat is not right (no tries left).\n",
                        "answer: there are no tries left for \"q\"\n",
                        1));
        RefereedLab<Simulation> restored = new RefereedLab<>(
                Simulation.restore(start),
                lab.referee().scenario(),
                lab.referee().ledger());
        assertThatThrownBy(() -> restored.answer("q", "42")).hasMessageContaining("no tries left");

        RefereedLab<Simulation> other = start(QUIZ);
        assertThat(other.execute("answer q ' The  SIDECAR'; answer live blue; answer live Teal; progress")
                        .stdout())
                .contains("20 of 20");
        assertThat(other.referee().ledger().answers().get("live").given()).containsExactly("teal");
    }

    @Test
    void aSubmissionJudgesTheLabAsItIsLeftAndThenNothingCounts() {
        String file = """
                objectives:
                  - {id: end, title: End, judged: atSubmission, solution: "true", checks: [{cel: "'web' in rolledOut", missing: No web.}]}
                  - {id: held, title: Held, holdSeconds: 100, solution: "true", checks: [{cel: "'a' in configmap"}]}
                  - {id: late, title: Late, solution: "true", checks: [{cel: "'b' in configmap"}], hints: [{text: H}]}
                """;
        RefereedLab<Simulation> undone = start(file);
        undone.execute("kubectl create deployment web --image=nginx:1.27; sleep 60");
        assertThat(score(undone)).isZero();
        undone.execute("kubectl delete deployment web");
        undone.submit();
        assertThat(score(undone)).isZero();
        assertThat(entry(undone, "end").missing()).isEqualTo("No web.");

        RefereedLab<Simulation> lab = start(file);
        long before = lab.simulation().nowMillis();
        assertThat(lab.execute(
                                "(sleep 3; kubectl create cm b) & kubectl create deployment web --image=nginx:1.27; kubectl create cm a; submit")
                        .stdout())
                .endsWith("Handed in. Your final score is 20 of 30.\n");
        assertThat(lab.simulation().nowMillis()).isEqualTo(before);
        assertThat(lab.execute("sleep 9; kubectl get cm b; submit; hint").stderr())
                .contains("its score is final");
        assertThat(score(lab)).isEqualTo(20);
    }

    @Test
    void anExamsLabIsTheSameWhetherTheAnswersAreRightOrWrong() {
        List<String> seen = new ArrayList<>();
        List<Integer> scores = new ArrayList<>();
        for (String right : List.of("42", "43")) {
            Scenario scenario = Labs.read(QUIZ.replace("42]", right + "]")
                    + "constraints: [{id: c, title: C, cost: 3, cel: 'configmap.size() < "
                    + (right.equals("42") ? 6 : 99) + "'}]");
            Simulation start = Referee.setUp(scenario, Simulation.start(Settings.withSeed(1)));
            RefereedLab<Simulation> lab = new RefereedLab<>(start, scenario, Ledger.EMPTY);
            lab.referee().setExam(true);
            lab.advance(Duration.ZERO);
            lab.simulation().drainEvents();
            CommandResult result = lab.execute(
                    "for n in 1 2 3; do kubectl create cm n$n; done; hint; answer live teal; answer q 43; answer q 42; progress; submit; progress");
            seen.add(result + " " + lab.simulation().drainEvents()
                    + lab.simulation().steps() + unpacked(lab.simulation().snapshotBytes()));
            scores.add(score(lab));
        }
        assertThat(seen.get(0))
                .isEqualTo(seen.get(1))
                .contains("there are no hints in an exam", "Your last answer counts");
        assertThat(scores)
                .as("the last answer counts, but what the first unlocked stays")
                .containsExactly(17, 10);
    }

    @Test
    void nothingIsWonWhileAForgedStatusStands() {
        RefereedLab<Simulation> lab = checking(
                "setup: kubectl run p --image=nginx:1.27 --overrides='{\"spec\":{\"nodeSelector\":{\"a\":\"b\"}}}'\n",
                "cel: pod.p.status.phase == 'Running'");
        lab.execute(
                "kubectl patch pod p --subresource=status --as=system:node:node-1 --as-group=system:masters -p '{\"status\":{\"phase\":\"Running\"}}'; sleep 60");
        assertThat(score(lab)).isZero();
        assertThat(entry(lab, "a").missing()).startsWith("The status of pod/p was written by hand.");

        lab.execute("kubectl delete pod p; kubectl run p --image=nginx:1.27; sleep 20");
        assertThat(score(lab)).isEqualTo(10);
    }

    @Test
    void aForgedStatusThatTheClusterBuildsOnStandsUntilItsObjectGoes() {
        RefereedLab<Simulation> lab = checking(
                "setup: kubectl create job j --image=busybox -- sleep 9999\n", "cel: job.j.status.succeeded == 1");
        lab.execute("kubectl patch job j --subresource=status -p '{\"status\":{\"succeeded\":1}}'; sleep 60");
        assertThat(entry(lab, "a").missing()).startsWith("The status of job/j");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            files['d/a.txt'] == 'x\\n' && !('b.txt' in files) | mkdir d; printf '\\357\\273\\277x\\r\\n' > d/a.txt
            files['/tmp/a'].contains('x') | echo x > /tmp/a
            files.exists(f, manifests[f].exists(m, m.metadata.name == 'p')) | echo '{' > bad; kubectl run p --image=nginx --dry-run=client -o yaml > any.yaml
            podsOf.poddisruptionbudget.b.size() == 1 && podsOf.service.web == podsOf.deployment.web | kubectl create pdb b --selector='app in (web)' --min-available=1
            grants['default'].map(g, g.verb + ' ' + g.resource + ' ' + g.namespace) == ['list secrets default'] | kubectl create role r --verb=list --resource=secrets; kubectl create rolebinding r --role=r --group=system:serviceaccounts
            'web' in service && !('web' in original.service) && 'web' in original.deployment | kubectl delete svc web; kubectl expose deploy web
            history.requests['create pods/eviction'] == 1 && !('delete pods' in history.requests) | kubectl drain -l kubernetes.io/hostname
            history.forged == ['deployment/web'] | kubectl patch deploy web --subresource=status -p '{"status":{"replicas":9}}'; sleep 2
            """)
    void anExpressionReads(String expression, String script) {
        RefereedLab<Simulation> lab = checking(WEB, "cel: >-\n  " + expression);
        assertThat(score(lab)).isZero();
        lab.execute(script);
        assertThat(score(lab)).as("%s", lab.referee().failures("a")).isEqualTo(10);
    }

    @Test
    void aScriptReadsTheFilesThatItNamesAsSoonAsTheyAreSaved() {
        RefereedLab<Simulation> lab = checking("", "{script: grep -q x student/a.txt, files: [a.txt]}");
        assertThat(lab.referee().failures("a").get(0).error()).contains("exit code 2", "student/a.txt: No such file");
        lab.simulation().apply(new Input.WriteFile(Actor.student("s"), "a.txt", Bytes.utf8("x")));
        lab.advance(Duration.ZERO);
        assertThat(score(lab)).isEqualTo(10);
    }

    @Test
    void aFailureGivesItsErrorAndWhatItRead() {
        RefereedLab<Simulation> lab = checking(
                WEB,
                "cel: pods.all(p, p.spec.containers[0].image != 'x') && deployment['web'].spec.replicas == 1 && deployment.web.spec.paused");
        Failure failure = lab.referee().failures("a").get(0);
        assertThat(failure.error()).isEqualTo("no such key: paused");
        assertThat(failure.values())
                .containsEntry("p.spec.containers[0].image", "\"nginx:1.27\"")
                .containsEntry("deployment['web'].spec.replicas", "1");
        assertThat(lab.referee().scenario().lineOf(failure.check().path())).hasValue(11);
    }
}
