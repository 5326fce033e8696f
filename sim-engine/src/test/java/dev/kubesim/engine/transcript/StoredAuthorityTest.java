package dev.kubesim.engine.transcript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.CommandResult;
import dev.kubesim.engine.golden.GoldenLabsTest;
import dev.kubesim.engine.pki.ClusterAuthority;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** A lab from before certificates were real gets the cluster's authority wherever it had the outline of one. */
final class StoredAuthorityTest {
    @Test
    void itsConfigMapsPodsAndKubeconfigHaveTheAuthority() throws IOException {
        Player lab = new Player(Simulation.restore(
                Files.readAllBytes(GoldenLabsTest.ROOT.resolve("81dc9e1/commands-57-526.snapshot"))));
        CommandResult result = lab.play("""
                kubectl get cm -n kube-public kube-root-ca.crt -o jsonpath='{.data.ca\\.crt}'
                kubectl config view --raw -o jsonpath='{.clusters[0].cluster.certificate-authority-data}' | base64 -d
                kubectl exec $(kubectl get pods --field-selector status.phase=Running -o name | head -1) -- cat /var/run/secrets/kubernetes.io/serviceaccount/ca.crt
                """);
        assertThat(result.stdout()).as(result.stderr()).isEqualTo(ClusterAuthority.CERTIFICATE.repeat(3));
    }
}
