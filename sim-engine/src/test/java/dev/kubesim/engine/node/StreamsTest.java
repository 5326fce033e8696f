package dev.kubesim.engine.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.cluster.CommandUpdate;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams that stay open, which a transcript cannot type into. */
final class StreamsTest {
    private Simulation simulation = Simulation.start(Settings.withSeed(1));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kubectl run box -it --rm --restart=Never --image=busybox:1.36",
                "kubectl run box --image=nginx:1.27; sleep 5; kubectl exec -it box -- sh"
            })
    void aShellInAContainerCanBeStayedIn(String script) {
        long command = simulation.apply(
                new Input.StartCommand(Actor.student("sam"), "main", script, Bytes.EMPTY, true, 600_000));
        assertThat(outputAfter(10)).endsWith("# ");
        simulation.apply(new Input.WriteStdin(Actor.ADMIN, command, Bytes.utf8("name=$(hostname)\n"), false));
        outputAfter(1);
        simulation = Simulation.restore(simulation.snapshotBytes());
        simulation.apply(new Input.WriteStdin(Actor.ADMIN, command, Bytes.utf8("echo in $name\n"), false));
        assertThat(outputAfter(1)).startsWith("in box\n");
        simulation.apply(new Input.WriteStdin(Actor.ADMIN, command, Bytes.utf8("exit 3\n"), false));
        assertThat(simulation.await(command).exitCode()).isEqualTo(3);
    }

    @Test
    void anOutsideClientFollowsALogUntilItsContainerEnds() {
        simulation.execute(
                "kubectl run box --restart=Never --image=busybox:1.36 -- sh -c 'seq 3; sleep 20; echo last'; sleep 5");
        ApiRequest request = ApiRequest.of("GET", "/api/v1/namespaces/default/pods/box/log", UserInfo.ADMIN)
                .withQuery("follow", "true")
                .withQuery("tailLines", "1");
        simulation.apply(new Input.StartPodExec(Actor.student("sam"), request));
        assertThat(outputAfter(1)).isEqualTo("3\n");
        assertThat(outputAfter(20)).isEqualTo("last\n");
        assertThat(simulation.runningCommands()).isEmpty();
    }

    private String outputAfter(int seconds) {
        simulation.advance(Duration.ofSeconds(seconds));
        return simulation.drainOutput().stream()
                .map(update -> update instanceof CommandUpdate.Output output
                        ? output.bytes().text()
                        : "")
                .collect(Collectors.joining());
    }
}
