package dev.kubesim.engine.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What needs no timer has none, and watching changes nothing. */
final class QuietNodeTest {
    private static final String PROBES =
            "livenessProbe: {httpGet: {port: 80}, periodSeconds: 1}, readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1}";

    private static Simulation running(String probes) {
        Simulation simulation = Simulation.start(Settings.withSeed(1));
        String pod = "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: c, image: nginx, "
                + probes + "}]}}";
        assertThat(simulation
                        .execute("echo '" + pod + "' | kubectl create -f -; kubectl wait --for=condition=Ready pod/web")
                        .exitCode())
                .isZero();
        simulation.advance(Duration.ofMillis(simulation.settings().startMillis() + 60_000 - simulation.nowMillis()));
        return simulation;
    }

    private static long stepsInHalfAnHour(Simulation simulation) {
        long before = simulation.steps();
        simulation.advance(Duration.ofMinutes(30));
        return simulation.steps() - before;
    }

    @Test
    void passingProbesCostNoSteps() {
        assertThat(stepsInHalfAnHour(running(PROBES))).isEqualTo(stepsInHalfAnHour(running("")));
    }

    @Test
    void restingProbesAndScrapesStillShowOnTheDiagram() {
        Simulation watched = running(PROBES);
        Simulation unwatched = running(PROBES);
        watched.drainEvents();
        watched.wantMessages(true);
        watched.advance(Duration.ofSeconds(30));
        unwatched.advance(Duration.ofSeconds(30));
        assertThat(watched.drainEvents())
                .extracting(event -> event.data().string("kind"))
                .contains("probe", "metrics", "heartbeat");
        assertThat(watched.stateDigest()).isEqualTo(unwatched.stateDigest());
    }
}
