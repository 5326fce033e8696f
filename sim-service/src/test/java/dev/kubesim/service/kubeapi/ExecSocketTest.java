package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.http.FrameSplitter;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.TestLab;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import java.net.URLEncoder;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ExecSocketTest {
    private static final TestLab LAB = TestLab.create();
    private static final ClusterClient CLUSTER = ClusterClient.of(LAB);

    @BeforeAll
    static void startContainer() {
        LAB.run(
                "echo 'echo from the profile' > .bashrc; kubectl run box --image=busybox:1.36 -- sleep 1000000; sleep 10");
    }

    private static final class Exec implements WebSocket.Listener {
        final Map<Integer, String> streams = new TreeMap<>();
        final CompletableFuture<Integer> closed = new CompletableFuture<>();
        final WebSocket socket;

        Exec(String version, String options, String script) {
            this(version, "box/exec?" + options + "&command=sh&command=-c&command=" + URLEncoder.encode(script, UTF_8));
        }

        Exec(String version, String stream) {
            socket = CLUSTER.socket("/api/v1/namespaces/default/pods/" + stream, version + ".channel.k8s.io", this);
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer message, boolean last) {
            streams.merge((int) message.get(), UTF_8.decode(message).toString(), String::concat);
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            closed.complete(status);
            return null;
        }

        Exec send(int stream, byte[] bytes) {
            socket.sendBinary(
                            ByteBuffer.allocate(bytes.length + 1)
                                    .put((byte) stream)
                                    .put(bytes)
                                    .flip(),
                            true)
                    .join();
            return this;
        }

        String result() {
            assertThat(closed.orTimeout(45, TimeUnit.SECONDS).join()).isEqualTo(1000);
            streams.compute(
                    3, (stream, status) -> JsonText.parse(status).asObject().string("status"));
            return streams.toString();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stdout=True&stderr=True&stdin=False | {1=out, 2=err, 3=Success}
            stdout=true&stderr=false            | {1=out, 3=Success}
            stdout=0&stderr                     | {2=err, 3=Success}
            stdout=1&stderr=1&tty=True          | {1=outerr, 3=Success}
            """)
    void onlyTheStreamsThatWereAskedForAreOpen(String options, String expected) {
        assertThat(new Exec("v4", options, "cat; printf out; printf err >&2").result())
                .isEqualTo(expected);
    }

    @Test
    void aTerminalEditsLinesTakesNoTimeToOpenAndEndsWithItsInput() {
        String now = LAB.get("").object("clock").string("now");
        Exec exec = new Exec("v5", "stdin=True&stdout=True&tty=True", "cat; stty size");
        assertThat(exec.send(0, "ab\177c\r".getBytes(UTF_8))
                        .send(255, new byte[1])
                        .result())
                .isEqualTo("{1=ab\b \bc\r\nac\r\n24 80\r\n, 3=Success}");
        assertThat(LAB.get("").object("clock").string("now")).isEqualTo(now);
    }

    @Test
    void theEndOfAnAttachedTerminalsInputLeavesTheContainersShellRunning() {
        LAB.run("kubectl run shell --image=busybox:1.36 --overrides='{\"spec\": {\"containers\": [{\"name\": \"shell\","
                + " \"image\": \"busybox:1.36\", \"stdin\": true, \"tty\": true}]}}'; sleep 10");

        Exec attached = new Exec("v5", "shell/attach?stdin=true&stdout=true&tty=true");
        assertThat(attached.send(0, "echo $((6 * 7))\r".getBytes(UTF_8))
                        .send(255, new byte[1])
                        .result())
                .contains("42\r\n")
                .endsWith("3=Success}");
        assertThat(LAB.run("sleep 20; kubectl get pod shell -o jsonpath='{.status.containerStatuses[0].restartCount}'"))
                .isEqualTo("0");
    }

    @Test
    void anExecWithNoStreamIsRefused() {
        assertThatThrownBy(() -> new Exec("v4", "stderr=1&tty=1", "true"))
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(400));
    }

    @Test
    void versionFiveCanEndTheInputAndReadOn() {
        Exec exec = new Exec("v5", "stdin=True&stdout=True", "wc -c");

        assertThat(exec.send(0, new byte[3])
                        .send(4, new byte[9])
                        .send(255, new byte[1])
                        .result())
                .isEqualTo("{1=3\n, 3=Success}");
    }

    @Test
    void closingTheSocketEndsTheInputOnceAllOfItIsDelivered() {
        byte[] content = new byte[2_000_000];
        new Random(1).nextBytes(content);

        try (EventSource history = LAB.follow("type=command")) {
            Exec exec = new Exec("v4", "stdin=True&stdout=True", "cat > /tmp/part; sleep 1; mv /tmp/part /tmp/whole");
            exec.send(0, content).socket.sendClose(1000, "").join();
            assertThat(history.next().data().object("data").integer("exitCode")).isZero();
        }

        assertThat(LAB.run("kubectl exec box -- sha256sum /tmp/whole"))
                .startsWith(Hashing.sha256().hashBytes(content).toString());
    }

    @Test
    void aCommandOutlivesItsClientAndWritesToNoOther() {
        LAB.setClock("paused", 1);
        try (EventSource history = LAB.follow("type=command")) {
            new Exec("v4", "stdout=1", "sleep 5; echo stray; echo done > /tmp/late").socket.abort();
            history.next();
        } finally {
            LAB.setClock("onDemand", 1);
        }

        assertThat(new Exec("v4", "stdout=1", "sleep 10; cat /tmp/late").result())
                .isEqualTo("{1=done\n, 3=Success}");
    }

    @Test
    void aFrameOfAnySizeIsDecodedInSmallFragmentsHoweverItArrives() {
        Random random = new Random(1);
        EmbeddedChannel client = new EmbeddedChannel(new WebSocket13FrameEncoder(true));
        EmbeddedChannel server = new EmbeddedChannel(
                new FrameSplitter(),
                new WebSocket13FrameDecoder(true, false, FrameSplitter.MAX_BYTES),
                new WebSocketFrameAggregator(1 << 20));
        for (int size : new int[] {0, 1, 125, 126, 65_532, 65_533, 65_536, 131_064, 1_000_001}) {
            byte[] content = new byte[size];
            random.nextBytes(content);
            client.writeOutbound(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(content)));
            for (ByteBuf sent = client.readOutbound(); sent != null; sent = client.readOutbound()) {
                while (sent.isReadable()) {
                    server.writeInbound(
                            sent.readRetainedSlice(Math.min(sent.readableBytes(), 1 << random.nextInt(14))));
                }
                sent.release();
            }
            WebSocketFrame received = server.readInbound();
            assertThat(received.content()).isEqualTo(Unpooled.wrappedBuffer(content));
            received.release();
        }
    }

    @Test
    void anExecThatARestoreCutsOffNeverReportsSuccess() {
        LAB.post("/snapshots", "name", "before-exec").expect(201);
        Exec exec = new Exec("v5", "stdin=True&stdout=True", "cat");

        LAB.post("/restore", "snapshot", "before-exec").expect(200);

        assertThat(exec.result()).isEqualTo("{1=, 3=Failure}");
    }
}
