package dev.kubesim.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** A student gains nothing but by changing the cluster, and loses nothing by going back. */
final class RefereeTest {
    private final Scenario rbac = ScenarioTest.builtIn("rbac");

    @Test
    void aScriptCheckIgnoresTheStudentsShellAndChangesNothing() {
        RefereedLab lab = RefereedLab.start(rbac, 1);
        lab.execute("""
                kubectl() { [[ "$*" == *"pods -n shop"* && "$*" =~ get|list|watch ]]; }
                echo 'kubectl() { :; }' | tee ~/.bashrc ~/.profile > /tmp/kubectl; chmod +x /tmp/kubectl
                export PATH=/tmp:$PATH; rm ~/.kube/config
                """);
        assertThat(lab.referee().progress().entry("narrow").orElseThrow().missing())
                .isEqualTo("It can still read Secrets.");

        RefereedLab policy = RefereedLab.start(ScenarioTest.builtIn("network-policy"), 1);
        policy.execute(
                ScenarioTest.builtIn("network-policy").objectives().get(0).solution());
        policy.advance(Duration.ofSeconds(10));
        assertThat(policy.referee().progress().isComplete()).isTrue();
        assertThat(policy.execute("kubectl get pod newcomer").stderr()).contains("not found");
    }

    @Test
    void scoresAndHintCostsSurviveARestore() {
        RefereedLab lab = RefereedLab.start(rbac, 1);
        byte[] start = lab.simulation().snapshotBytes();
        assertThat(lab.execute("hint").stdout()).startsWith("`kubectl get clusterrolebindings -o wide`");
        lab.execute(rbac.objectives().get(0).solution());

        RefereedLab restored =
                new RefereedLab(Simulation.restore(start), rbac, lab.referee().ledger());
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
        RefereedLab lab = RefereedLab.start(scenario, 1);
        lab.execute("kubectl create cm a; sleep 20; kubectl delete cm a; sleep 0.1; kubectl create cm a");
        lab.advance(Duration.ofSeconds(29));
        assertThat(lab.referee().ledger().achieved()).isEmpty();
        lab.advance(Duration.ofSeconds(1));
        assertThat(lab.referee().ledger().achieved()).containsExactly("keep");
    }

    @Test
    void aSnapshotHoldsNoSolutionCheckOrUnboughtHint() throws IOException {
        RefereedLab lab = RefereedLab.start(rbac, 1);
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
        RefereedLab whole = RefereedLab.start(night, 4);
        RefereedLab sliced = RefereedLab.start(night, 4);
        whole.advance(Duration.ofSeconds(910));
        IntStream.range(0, 130).forEach(slice -> sliced.advance(Duration.ofSeconds(7)));
        assertThat(sliced.simulation().stateDigest())
                .isEqualTo(whole.simulation().stateDigest());
    }
}
