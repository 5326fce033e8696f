package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.service.testing.TestLab;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.LocalPortForward;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import io.fabric8.kubernetes.client.dsl.LogWatch;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.TtyExecErrorable;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fabric8 client's exec, logs, copies and port-forward. */
final class Fabric8StreamsTest {
    private static final TestLab LAB = TestLab.create();
    private static final KubernetesClient CLIENT = new KubernetesClientBuilder()
            .withConfig(Config.fromKubeconfig(LAB.kubeconfig()))
            .build();

    @BeforeAll
    static void startPods() {
        LAB.run("kubectl run web --image=nginx:1.27; kubectl run box --image=busybox:1.37 -- sleep 30d; sleep 60");
    }

    @AfterAll
    static void closeClient() {
        CLIENT.close();
    }

    @Test
    void execHasInputBothOutputsAndAnExitCode() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream error = new ByteArrayOutputStream();
        try (ExecWatch exec = pod("box")
                .redirectingInput()
                .writingOutput(out)
                .writingError(error)
                .exec("sh", "-c", "read line; echo got $line; echo oops >&2; exit 3")) {
            exec.getInput().write("this\n".getBytes(UTF_8));
            exec.getInput().flush();
            assertThat(exec.exitCode().get(45, TimeUnit.SECONDS)).isEqualTo(3);
        }
        assertThat(out.toString(UTF_8)).isEqualTo("got this\n");
        assertThat(error.toString(UTF_8)).isEqualTo("oops\n");
    }

    /** A role that suffices for kubectl fails here, as it does on a cluster. */
    @Test
    void execNeedsTheVerbGetAsWell() throws Exception {
        LAB.run("""
                kubectl create role look --verb=get,list,watch --resource=pods; kubectl create role enter --verb=create --resource=pods/exec
                kubectl create rolebinding look --role=look --user=sam; kubectl create rolebinding enter --role=enter --user=sam""");
        Config config = Config.fromKubeconfig(LAB.kubeconfig());
        config.setImpersonateUsername("sam");
        try (KubernetesClient sam =
                new KubernetesClientBuilder().withConfig(config).build()) {
            TtyExecErrorable box =
                    sam.pods().inNamespace("default").withName("box").writingOutput(new ByteArrayOutputStream());
            assertThatThrownBy(() -> box.exec("true")).hasStackTraceContaining("403");

            LAB.run(
                    "kubectl create role get --verb=get --resource=pods/exec; kubectl create rolebinding get --role=get --user=sam");
            try (ExecWatch exec = box.exec("true")) {
                assertThat(exec.exitCode().get(45, TimeUnit.SECONDS)).isZero();
            }
        }
    }

    @Test
    void aLogIsReadAndFollowedToItsEnd() throws Exception {
        LAB.run(
                "kubectl run short --image=busybox:1.37 --restart=Never -- sh -c 'echo first; sleep 600; echo second'; sleep 20");
        assertThat(pod("short").getLog()).isEqualTo("first\n");
        try (LogWatch log = pod("short").watchLog()) {
            assertThat(log.getOutput()).hasContent("first\nsecond\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"web", "box"})
    void filesAndFoldersGoBothWays(String name, @TempDir Path home) throws Exception {
        Path sent = Folders.make(home.resolve("sent"), 600_000);
        Path large = sent.resolve("large.bin");

        assertThat(pod(name).file("/tmp/new/one.bin").upload(large)).isTrue();
        assertThat(pod(name).dir("/tmp/folder").upload(sent)).isTrue();
        assertThat(pod(name).file("/tmp/new/one.bin").copy(home.resolve("one.bin")))
                .isTrue();
        assertThat(pod(name).dir("/tmp/folder").copy(home.resolve("back"))).isTrue();

        assertThat(home.resolve("one.bin")).hasSameBinaryContentAs(large);
        assertThat(Folders.contentOf(home.resolve("back/tmp/folder"))).isEqualTo(Folders.contentOf(sent));
        try (InputStream read = pod(name).file("/tmp/folder/large.bin").read()) {
            assertThat(read).hasBinaryContent(Files.readAllBytes(large));
        }
    }

    @Test
    void aForwardedPortServesThePodsPage() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (LocalPortForward forward = pod("web").portForward(80, loopback, 0);
                Socket socket = new Socket(loopback, forward.getLocalPort())) {
            socket.setSoTimeout(45_000);
            socket.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 200 OK")
                    .endsWith("</html>\n");
        }
    }

    private static PodResource pod(String name) {
        return CLIENT.pods().inNamespace("default").withName(name);
    }
}
