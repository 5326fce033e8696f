package dev.kubesim.engine.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TrafficTest {
    private static final String PROBE = "readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 2}";
    private static final String PAUSE = "lifecycle: {preStop: {exec: {command: [sleep, '5']}}}";

    @Test
    void aRolloutWithAProbeAndAPauseLosesNothing() {
        assertThat(failedDuringRollout(PROBE + ", " + PAUSE)).isZero();
    }

    @Test
    void withoutThePauseItLosesWhatIsSentToStoppedPods() {
        assertThat(failedDuringRollout(PROBE)).isBetween(1, 100);
    }

    @Test
    void withoutTheProbeItLosesWhatIsSentToStartingPods() {
        assertThat(failedDuringRollout(PAUSE)).isGreaterThan(1000);
    }

    @Test
    void theWorkDoesNotGrowWithTheRate() {
        assertThat(stepsOfAnHourAt(10_000)).isEqualTo(stepsOfAnHourAt(10));
    }

    @Test
    void slicingAnAdvanceChangesNothing() {
        Simulation whole = serving(PROBE, 77.7);
        run(whole, "kubectl rollout restart deployment/web");
        Simulation sliced = Simulation.restore(whole.snapshotBytes());
        whole.advance(Duration.ofSeconds(70));
        for (int slice = 0; slice < 100; slice++) {
            sliced.advance(Duration.ofMillis(700));
            assertThat(sliced.traffic()).hasSize(1);
        }
        assertThat(sliced.stateDigest()).isEqualTo(whole.stateDigest());
        assertThat(sliced.traffic()).isEqualTo(whole.traffic());
    }

    @Test
    void theRecentRateCoversTenSecondsAndTheReasonNamesTheCause() {
        Simulation simulation = serving(PROBE, 100);
        simulation.advance(Duration.ofSeconds(60));
        run(
                simulation,
                "echo '{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny},"
                        + " spec: {podSelector: {}}}' | kubectl create -f -");
        simulation.advance(Duration.ofSeconds(4));
        JsonObject client = simulation.traffic().get(0);
        assertThat(client.get("recentSuccessRate")).hasToString("0.6");
        assertThat(client.integer("sent")).isEqualTo(6400);
        assertThat(client.integer("failed")).isEqualTo(400);
        assertThat(client.string("reason")).startsWith("NetworkPolicy deny selects Pod default/web-");
    }

    @ParameterizedTest
    @CsvSource({
        "'', 1, url",
        "http://web:x, 1, url",
        "ftp://web, 1, url",
        "web, -1, requestsPerSecond",
        "web, NaN, requestsPerSecond"
    })
    void refusesABadClient(String url, double rate, String field) {
        Simulation simulation = Simulation.start(Settings.withSeed(1));
        assertThatThrownBy(() -> simulation.apply(new Input.SetTraffic(Actor.ADMIN, "client", url, rate)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(field + ": ");
        assertThat(simulation.traffic()).isEmpty();
    }

    private static int failedDuringRollout(String containerFields) {
        Simulation simulation = serving(containerFields, 100);
        run(simulation, "kubectl rollout restart deployment/web && kubectl rollout status deployment/web && sleep 60");
        JsonObject client = simulation.traffic().get(0);
        assertThat(client.get("successRate")).hasToString("1");
        return client.integer("failed");
    }

    private static long stepsOfAnHourAt(double rate) {
        Simulation simulation = serving(PROBE, rate);
        long before = simulation.steps();
        simulation.advance(Duration.ofHours(1));
        return simulation.steps() - before;
    }

    private static Simulation serving(String containerFields, double rate) {
        Simulation simulation = Simulation.start(Settings.withSeed(1));
        run(simulation, """
                kubectl create -f - <<EOF
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web}
                spec:
                  replicas: 3
                  selector: {matchLabels: {app: web}}
                  template:
                    metadata: {labels: {app: web}}
                    spec:
                      containers:
                      - {name: web, image: registry.example.com/slow-start, FIELDS}
                EOF
                kubectl expose deployment web --port=80 --target-port=8080
                sleep 90
                """.replace("FIELDS", containerFields));
        simulation.apply(new Input.SetTraffic(Actor.ADMIN, "client", "http://web", rate));
        return simulation;
    }

    private static void run(Simulation simulation, String script) {
        CommandResult result = simulation.execute(script);
        assertThat(result.exitCode()).as("%s", result).isZero();
    }
}
