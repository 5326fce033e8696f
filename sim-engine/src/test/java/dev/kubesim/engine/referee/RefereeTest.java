package dev.kubesim.engine.referee;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** A student gains nothing but by changing the cluster, and loses nothing by going back. */
final class RefereeTest {
    private final Scenario rbac = ScenarioReader.read(Bytes.utf8("""
            title: Least privilege
            setup: kubectl create clusterrolebinding all --clusterrole=cluster-admin --serviceaccount=shop:dashboard
            objectives:
              - id: narrow
                title: Narrow
                points: 20
                checks:
                  - script: |
                      can() { kubectl auth can-i "$@" --as=system:serviceaccount:shop:dashboard >/dev/null; }
                      can get secrets -n shop && echo "It can still read Secrets." && exit 1
                      kubectl run newcomer --image=busybox:1.36 && can list pods -n shop
                hints:
                  - {text: "`kubectl get clusterrolebindings -o wide` shows who is bound to what.", cost: 2}
                  - {text: A Role and a RoleBinding reach no further than their namespace., cost: 4}
                solution: |
                  kubectl create namespace shop
                  kubectl create role pod-reader -n shop --verb=list --resource=pods
                  kubectl create rolebinding dashboard -n shop --role=pod-reader --serviceaccount=shop:dashboard
                  kubectl delete clusterrolebinding all
            """));

    @Test
    void aScriptCheckIgnoresTheStudentsShellAndChangesNothing() {
        RefereedLab<Simulation> lab = RefereedLab.start(rbac, 1, Simulation::start);
        lab.execute("""
                kubectl() { [[ "$*" == *"pods -n shop"* && "$*" =~ get|list|watch ]]; }
                echo 'kubectl() { :; }' | tee ~/.bashrc ~/.profile > /tmp/kubectl; chmod +x /tmp/kubectl
                export PATH=/tmp:$PATH; rm ~/.kube/config
                """);
        assertThat(lab.referee().progress().entry("narrow").orElseThrow().missing())
                .isEqualTo("It can still read Secrets.");

        RefereedLab<Simulation> solved = RefereedLab.start(rbac, 1, Simulation::start);
        solved.execute(rbac.objectives().get(0).solution());
        solved.advance(Duration.ofSeconds(10));
        assertThat(solved.referee().progress().isComplete()).isTrue();
        assertThat(solved.execute("kubectl get pod newcomer").stderr()).contains("not found");
    }

    @Test
    void scoresAndHintCostsSurviveARestore() {
        RefereedLab<Simulation> lab = RefereedLab.start(rbac, 1, Simulation::start);
        byte[] start = lab.simulation().snapshotBytes();
        assertThat(lab.execute("hint").stdout()).startsWith("`kubectl get clusterrolebindings -o wide`");
        lab.execute(rbac.objectives().get(0).solution());

        RefereedLab<Simulation> restored =
                new RefereedLab<>(Simulation.restore(start), rbac, lab.referee().ledger());
        restored.execute(rbac.objectives().get(0).solution());

        assertThat(restored.execute("progress").stdout())
                .startsWith("Least privilege: 18 of 20 points")
                .contains("[done]");
        assertThat(restored.execute("hint").stderr()).isEqualTo("hint: every objective is done\n");
    }

    @Test
    void aHoldStartsAgainWhenItsCheckFailsEvenBriefly() {
        Scenario scenario = ScenarioReader.read(Bytes.utf8("""
                title: Hold
                objectives: [{id: keep, title: Keep it, holdSeconds: 30, checks: [{cel: "'a' in configmap"}], solution: "true"}]
                """));
        RefereedLab<Simulation> lab = RefereedLab.start(scenario, 1, Simulation::start);
        lab.execute("kubectl create cm a; sleep 20; kubectl delete cm a; sleep 0.1; kubectl create cm a");
        lab.advance(Duration.ofSeconds(29));
        assertThat(lab.referee().ledger().achieved()).isEmpty();
        lab.advance(Duration.ofSeconds(1));
        assertThat(lab.referee().ledger().achieved()).containsExactly("keep");
    }

    @Test
    void aSnapshotHoldsNoSolutionCheckOrUnboughtHint() throws IOException {
        RefereedLab<Simulation> lab = RefereedLab.start(rbac, 1, Simulation::start);
        lab.execute("hint");
        try (InputStream snapshot =
                new GZIPInputStream(new ByteArrayInputStream(lab.simulation().snapshotBytes()))) {
            assertThat(new String(snapshot.readAllBytes(), UTF_8))
                    .contains("shows who is bound")
                    .doesNotContain("pod-reader", "can-i", "reach no further");
        }
    }

    @Test
    void slicingTimeChangesNeitherIncidentsNorVerdicts() {
        Scenario night = ScenarioTest.builtIn("on-call-night");
        RefereedLab<Simulation> whole = RefereedLab.start(night, 4, Simulation::start);
        RefereedLab<Simulation> sliced = RefereedLab.start(night, 4, Simulation::start);
        whole.advance(Duration.ofSeconds(910));
        IntStream.range(0, 130).forEach(slice -> sliced.advance(Duration.ofSeconds(7)));
        assertThat(sliced.simulation().stateDigest())
                .isEqualTo(whole.simulation().stateDigest());
    }

    private static final Scenario SLOW_CHECK = ScenarioReader.read(Bytes.utf8("""
            title: Slow
            objectives:
              - {id: a, title: A, checks: [{script: "for second in $(seq 50); do sleep 1; done; kubectl get cm a"}], solution: "true"}
              - {id: b, title: B, requires: [a], holdSeconds: 3, checks: [{script: "echo no b; kubectl get cm b"}], solution: "true"}
            """));

    @Test
    void aScriptCheckTakesAsManyCallsAsItHasStepsAndGivesTheSameVerdicts() {
        List<String> whole = playSlowCheck(Integer.MAX_VALUE, new AtomicInteger());
        AtomicInteger callsWithoutAStepOfTheLab = new AtomicInteger();

        assertThat(playSlowCheck(1, callsWithoutAStepOfTheLab)).isEqualTo(whole);
        assertThat(whole).anyMatch(line -> line.contains("no b")).anyMatch(line -> line.contains("achieved=[a, b]"));
        assertThat(callsWithoutAStepOfTheLab).hasValueGreaterThan(100);
    }

    /** Every decision of the referee's, with the step and the time at which it was made. */
    private static List<String> playSlowCheck(int stepsPerCall, AtomicInteger callsWithoutAStepOfTheLab) {
        Simulation simulation = Referee.setUp(SLOW_CHECK, Simulation.start(Settings.withSeed(1)));
        List<String> decisions = new ArrayList<>();
        Referee referee = new Referee(simulation, SLOW_CHECK, Ledger.EMPTY, new Referee.Host() {
            @Override
            public void apply(Input<?> input) {
                decisions.add(simulation.steps() + " " + simulation.nowMillis() + " " + input);
                simulation.apply(input);
            }

            @Override
            public void record(Ledger ledger, Progress progress) {
                decisions.add(ledger.toString());
            }
        });
        String script =
                "kubectl run busy --image=busybox -- sh -c 'while :; do :; done'; sleep 3; kubectl create cm a; sleep 3; kubectl create cm b";
        simulation.apply(
                new Input.StartCommand(Actor.student("student"), "default", script, Bytes.EMPTY, false, 60_000));
        long target = simulation.nowMillis() + 15_000;
        for (long steps = simulation.steps(); !referee.runUntil(target, stepsPerCall); steps = simulation.steps()) {
            if (simulation.steps() == steps) {
                callsWithoutAStepOfTheLab.incrementAndGet();
            }
        }
        return decisions;
    }

    @Test
    void aStudentsManyCommandsDoNotKeepACheckFromRunning() {
        RefereedLab<Simulation> lab = RefereedLab.start(SLOW_CHECK, 1, Simulation::start);
        for (int command = 0; command < 64; command++) {
            lab.simulation()
                    .apply(new Input.StartCommand(
                            Actor.student("student"),
                            "default",
                            "kubectl create cm a; sleep 999",
                            Bytes.EMPTY,
                            false,
                            999_000));
        }
        lab.advance(Duration.ofSeconds(3));
        assertThat(lab.referee().ledger().achieved()).containsExactly("a");
    }

    @Test
    void aChangeWhileAHintIsAwaitedIsSeen() {
        Scenario scenario = ScenarioReader.read(Bytes.utf8("""
                title: Hint
                objectives: [{id: a, title: A, checks: [{cel: "'a' in configmap"}], hints: [{text: Make it}], solution: "true"}]
                """));
        RefereedLab<Simulation> lab = RefereedLab.start(scenario, 1, Simulation::start);
        lab.execute("hint & (true; env true; kubectl create cm a); wait");
        assertThat(lab.referee().ledger().achieved()).containsExactly("a");
    }
}
