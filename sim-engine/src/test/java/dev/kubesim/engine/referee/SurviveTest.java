package dev.kubesim.engine.referee;

import static dev.kubesim.engine.referee.Labs.WEB;
import static dev.kubesim.engine.referee.Labs.checking;
import static dev.kubesim.engine.referee.Labs.entry;
import static dev.kubesim.engine.referee.Labs.score;
import static dev.kubesim.engine.referee.Labs.unpacked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Backstage;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Notice;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.SimulationEvent;
import dev.kubesim.engine.scenario.Ledger;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A check that asks what a copy of the cluster comes through. */
final class SurviveTest {
    private static final String ANY_NODE = """
            missing: web does not outlive $EACH.
            survive:
              seconds: 90
              forEach: podsOf.deployment.web.map(p, p.spec.nodeName)
              fault: {type: node-kill, target: {node: $EACH}}
              traffic: {probe: {url: "http://web/", requestsPerSecond: 5}}
              always: [{cel: traffic.probe.successRate > 0.0}]
              then: [{script: 'curl -sf http://web/ && [ -n "$EACH" ] # a secret'}]
            """;
    private static final String DRAIN = """
            survive:
              seconds: 60
              script: |
                kubectl drain -l kubernetes.io/hostname --timeout=20s || { echo The drain is stuck.; exit 1; } # a secret
            """;

    @Test
    void everyNodeIsKilledInACopyOfItsOwnAndTheLabLosesNone() {
        RefereedLab<Simulation> lab = checking(WEB, ANY_NODE);
        String node = lab.execute("kubectl get pods -o jsonpath={..nodeName}").stdout();
        assertThat(entry(lab, "a").missing()).isEqualTo("web does not outlive " + node + ".");
        Failure failure = lab.referee().failures("a").get(0);
        assertThat(failure.check().path()).isEqualTo("objectives[0].checks[0].survive.always[0]");
        assertThat(failure.error()).isEqualTo("after 0 s for " + node);
        assertThat(failure.values()).containsEntry("traffic.probe.successRate", "0");

        lab.execute("kubectl scale deployment web --replicas=3; sleep 30");

        assertThat(score(lab)).isEqualTo(10);
        assertThat(lab.simulation().faults()).isEmpty();
        assertThat(lab.simulation().traffic()).isEmpty();
    }

    @Test
    void theFailedCopyIsOfferedAtThatMomentWithNoScript() {
        RefereedLab<Simulation> lab = checking(WEB, """
                survive:
                  seconds: 60
                  script: "sleep 7; kubectl delete pod --all --wait=false; sleep 30 # a secret"
                  always: [{cel: health.web.endpoints > 0, missing: Nothing served.}]
                """);
        Simulation copy = (Simulation) lab.referee().failedTrial("a").orElseThrow();

        assertThat(copy.nowMillis() - lab.simulation().nowMillis()).isBetween(7000L, 7100L);
        assertThat(unpacked(copy.snapshotBytes())).doesNotContain("a secret", "sleep 30", "endpoints > 0");
        assertThat(copy.execute("kubectl get pods").stdout()).contains("Terminating");
        assertThat(copy.execute("progress").stdout()).contains("the check failed: Nothing served.");
    }

    @Test
    void aScriptThatFailsSaysWhyAndALoopInTheTerminalDoesNotHelpIt() {
        RefereedLab<Simulation> lab =
                checking(WEB + "  kubectl create pdb web --selector=app=web --min-available=1\n", DRAIN);
        assertThat(entry(lab, "a").missing()).isEqualTo("The drain is stuck.");

        lab.execute(
                "(until kubectl get nodes | grep -q Disabled; do sleep 1; done; kubectl delete pdb web) & kubectl create cm nudge; sleep 20");
        assertThat(score(lab)).isZero();

        lab.execute("kubectl delete pdb web");
        assertThat(score(lab)).isEqualTo(10);
    }

    @Test
    void aCopyThatRefusesAStepOfTheScriptHasNotComeThroughIt() {
        RefereedLab<Simulation> lab = checking(WEB + "  kubectl create quota full --hard=count/secrets=0\n", """
                survive:
                  seconds: 10
                  script: kubectl create secret generic trouble; sleep 1
                """);
        lab.advance(Duration.ofSeconds(30));
        assertThat(score(lab)).isZero();

        lab.execute("kubectl delete quota full; sleep 10");
        assertThat(score(lab)).isEqualTo(10);
    }

    @Test
    void itIsTriedAgainOnlyAfterAChangeAndLessOftenForTheClustersOwn() {
        Scenario scenario = Labs.read("""
                objectives: [{id: a, title: A, solution: "true", checks: [{survive: {seconds: 5, script: "false"}}]}]
                """);
        CountingLab quiet = new CountingLab(Referee.setUp(scenario, Simulation.start(Settings.withSeed(1))));
        RefereedLab<CountingLab> lab = new RefereedLab<>(quiet, scenario, Ledger.EMPTY);
        lab.advance(Duration.ofMinutes(1));
        quiet.forks = 0;
        lab.execute("kubectl get pods; sleep 60; kubectl auth can-i get pods; progress");
        assertThat(quiet.forks).isZero();

        lab.execute("kubectl create cm a; kubectl create cm b; kubectl create cm c");
        assertThat(quiet.forks).isEqualTo(1);

        lab.execute("kubectl create cronjob tick --image=busybox --schedule='* * * * *' -- true; sleep 1500");
        assertThat(quiet.forks).isBetween(4, 14);
    }

    @Test
    void inTheBackgroundItHoldsUpNoCommandAndOnlyAClockThatJumps() {
        RefereedLab<Simulation> lab = checking(WEB, ANY_NODE);
        lab.execute("kubectl scale deployment web --replicas=2; kubectl cordon node-1; sleep 0.1");
        lab.referee().tryInBackground();

        lab.execute("kubectl uncordon node-1");
        assertThat(lab.referee().hasTrialsUnderWay()).isTrue();
        assertThat(lab.execute("sleep 2; progress").stdout()).contains("This is being tried on a copy of your lab.");
        assertThat(lab.referee().hasTrialsUnderWay()).isTrue();

        lab.referee().letClockPassTrials(true);
        lab.advance(Duration.ofMinutes(1));
        assertThat(lab.referee().hasTrialsUnderWay()).isTrue();

        lab.referee().letClockPassTrials(false);
        assertThat(lab.execute("sleep 1.5; progress").stdout()).doesNotContain("being tried");
    }

    @Test
    void aHoldGoesOnThroughATrialThatPassesAgain() {
        RefereedLab<Simulation> lab = Labs.start("""
                objectives: [{id: a, title: A, solution: "true", holdSeconds: 20, checks: [{survive: {seconds: 5, script: "true"}}]}]
                """);
        lab.referee().tryInBackground();
        lab.execute("sleep 10; kubectl create cm a; sleep 10");
        assertThat(score(lab)).isEqualTo(10);
    }

    @Test
    void whatWasHandedInIsTriedAgainOnceItHasSettled() {
        RefereedLab<Simulation> lab = checking("", "survive: {seconds: 1, then: [{cel: job.j.status.succeeded == 1}]}");
        lab.execute("kubectl create job j --image=busybox -- sleep 20; submit");
        assertThat(score(lab)).isEqualTo(10);
    }

    @Test
    void theManualsExampleIsWonByItsSolutionAndNotByReplicasOnOneNode() throws IOException {
        String manual = Files.readString(Path.of("../docs/scenarios.md"));
        int start = manual.indexOf("title: No single point");
        Scenario scenario = ScenarioReader.read(Bytes.utf8(manual.substring(start, manual.indexOf("```", start))));
        RefereedLab<Simulation> lab = RefereedLab.start(scenario, 1, Simulation::start);
        String solution = lab.referee().scenario().objectives().get(0).solution();

        lab.execute("kubectl cordon -l kubernetes.io/hostname!=$(kubectl get pods -o jsonpath={..nodeName}); "
                + solution + "; sleep 60");
        assertThat(entry(lab, "spread").missing()).startsWith("Nothing answers once node-");

        lab.execute("kubectl uncordon -l kubernetes.io/hostname; " + solution + "0; sleep 60");
        assertThat(score(lab)).isEqualTo(10);
    }

    private static final class CountingLab implements JudgedLab {
        private final Simulation lab;
        int forks;

        CountingLab(Simulation lab) {
            this.lab = lab;
        }

        @Override
        public JudgedLab fork() {
            forks++;
            return lab.fork();
        }

        @Override
        public Backstage backstage() {
            return lab.backstage();
        }

        @Override
        public long nowMillis() {
            return lab.nowMillis();
        }

        @Override
        public long steps() {
            return lab.steps();
        }

        @Override
        public long nextDueMillis() {
            return lab.nextDueMillis();
        }

        @Override
        public <R> R apply(Input<R> input) {
            return lab.apply(input);
        }

        @Override
        public boolean runUntil(long targetMillis, int maxSteps) {
            return lab.runUntil(targetMillis, maxSteps);
        }

        @Override
        public void advance(Duration duration) {
            lab.advance(duration);
        }

        @Override
        public List<Long> runningCommands() {
            return lab.runningCommands();
        }

        @Override
        public CommandResult await(long commandId) {
            return lab.await(commandId);
        }

        @Override
        public List<SimulationEvent> drainEvents() {
            return lab.drainEvents();
        }

        @Override
        public List<Notice> notices() {
            return lab.notices();
        }
    }
}
