package dev.kubesim.engine.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.scenario.ScenarioReader;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.verify.ScenarioVerifier;
import dev.kubesim.engine.verify.Verification;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What a transcript cannot show: restores within a command, a large release, and a grader. */
final class HelmProgramTest {
    private static final String LIFE = """
            exec > log 2>&1
            helm repo add kubesim https://charts.kubesim.example
            helm install book kubesim/guestbook --wait --hide-notes
            helm upgrade book kubesim/guestbook --set image.tag=no-such-tag --rollback-on-failure --timeout 20s
            helm pull kubesim/guestbook --untar; helm dependency update guestbook; helm lint guestbook
            helm history book -o json; helm uninstall book --wait
            """;

    private record Run(String log, String digest) {}

    @Test
    void helmGoesOnFromSnapshotsTakenWithinItsCommands() {
        Run straight = run(simulation -> simulation);

        assertThat(straight.log())
                .containsSubsequence(
                        "STATUS: deployed",
                        "has been rolled back due to rollback-on-failure",
                        "Downloading redis",
                        "0 chart(s) failed",
                        "Rollback to 1",
                        "release \"book\" uninstalled");
        assertThat(run(simulation -> Simulation.restore(simulation.snapshotBytes())))
                .isEqualTo(straight);
    }

    @Test
    void aReleaseOfHundredsOfObjectsTakesManySteps() {
        Simulation simulation = Simulation.start(Settings.withSeed(1));

        CommandResult result = simulation.execute("""
                mkdir -p many/templates; printf 'apiVersion: v2\\nname: many\\nversion: 1.0.0\\n' > many/Chart.yaml
                cat > many/templates/maps.yaml <<'EOF'
                {{- range until (int .Values.count) }}
                ---
                {apiVersion: v1, kind: ConfigMap, metadata: {name: map-{{ . }}}, data: {revision: "{{ $.Release.Revision }}"}}
                {{- end }}
                EOF
                count() { kubectl get configmaps -l app.kubernetes.io/managed-by=Helm -o name | wc -l; }
                helm install many many --set count=800 --wait | grep STATUS; count
                helm upgrade many many --set count=300 | grep STATUS; count
                helm uninstall many; count
                """);

        assertThat(result)
                .isEqualTo(new CommandResult(
                        "STATUS: deployed\n800\nSTATUS: deployed\n300\nrelease \"many\" uninstalled\n0\n", "", 0));
    }

    @Test
    void aScenarioSetsUpAReleaseAndGradesIt() {
        String scenario = """
                title: Upgrade
                setup: helm repo add kubesim https://charts.kubesim.example && helm install web kubesim/nginx --version 1.0.0
                objectives:
                  - id: upgrade
                    title: Upgrade it
                    checks:
                      - script: helm get metadata web -o json | jq -e '.version == "2.0.0" and .status == "deployed"'
                    solution: helm upgrade web nginx --repo https://charts.kubesim.example
                """;

        Verification report =
                ScenarioVerifier.verify(ScenarioReader.read(Bytes.utf8(scenario)), List.of(1L), Simulation::start);

        assertThat(report.problems()).isEmpty();
        assertThat(report.notices()).isEmpty();
    }

    private static Run run(UnaryOperator<Simulation> restoring) {
        Simulation simulation = Simulation.start(Settings.withSeed(1));
        simulation.apply(new Input.StartCommand(Actor.ADMIN, "default", LIFE, Bytes.EMPTY, false, 600_000));
        while (!simulation.runningCommands().isEmpty()) {
            simulation.runUntil(simulation.nextDueMillis(), 1);
            simulation = simulation.steps() % 5 == 0 ? restoring.apply(simulation) : simulation;
        }
        return new Run(simulation.readFile("/home/student/log").text(), simulation.stateDigest());
    }
}
