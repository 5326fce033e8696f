package dev.kubesim.engine.node.kubelet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.kubesim.engine.EngineShapes;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Snapshots;
import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.kernel.upgrade.StoredTree;
import dev.kubesim.engine.stored.Survey;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The golden labs catch only some of a kubelet's stages. This snapshot of 81dc9e1 has the rest, each in a Pod that is
 * named for it. It is never made again.
 */
final class StoredStagesTest {
    private static byte[] snapshot() throws IOException {
        return Resources.toByteArray(Resources.getResource("kubelet/every-stage-81dc9e1.snapshot"));
    }

    @Test
    void everyStageGetsTodaysShape() throws IOException {
        StoredTree stored = Snapshots.inspect(snapshot(), Versions.ENGINE);
        assertThat(stored.find("section/kubelet-pods/workers/**/stage/@type"))
                .extracting(type -> type.asString())
                .contains("mounting", "creatingSandbox", "running", "stopping")
                .contains("idle", "pulling", "pullFailed", "creating", "postStart", "preStop", "held", "signalled");
        assertThat(new Survey(EngineShapes.current()).of(stored).departures()).isEmpty();
    }

    @Test
    void eachGoesOnFromWhereItWas() throws IOException {
        Simulation lab = Simulation.restore(snapshot());
        lab.advance(Duration.ofSeconds(5));
        assertThat(pods(lab))
                .contains(
                        "post-start ContainerCreating 0",
                        "pre-stop Terminating 0",
                        "pull-failed ImagePullBackOff 0",
                        "signalled Terminating 0");
        assertThat(lab.execute("kubectl exec pre-stop -c held -- true").exitCode())
                .isZero();

        lab.advance(Duration.ofSeconds(15));
        assertThat(pods(lab)).contains("signalled Terminating 0").noneMatch(line -> line.startsWith("pre-stop"));

        lab.execute("kubectl create configmap late; kubectl delete pod pull-failed");
        lab.advance(Duration.ofMinutes(2));
        assertThat(pods(lab)).hasSize(9).allMatch(line -> line.endsWith(" Running 0"));
        assertThat(lab.execute("kubectl exec refresh-missed -- cat /v/k").stdout())
                .isEqualTo("new");
        lab.checkInvariants();
    }

    /** The name, status and restarts of each. */
    private static List<String> pods(Simulation lab) {
        return lab.execute("kubectl get pods --no-headers | awk '{print $1, $3, $4}'")
                .stdout()
                .lines()
                .toList();
    }
}
