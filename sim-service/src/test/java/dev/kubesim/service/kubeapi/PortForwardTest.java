package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.Eventually;
import dev.kubesim.service.testing.RealPortForward;
import dev.kubesim.service.testing.RealTool;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real kubectl's port-forward. */
final class PortForwardTest {
    private static final String GET = "GET / HTTP/1.0\r\n\r\n";

    private final Path executable = RealTool.find("kubectl");

    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void curlFetchesAPodsPagesOverOneConnectionOrMany(boolean inWebSocket) throws Exception {
        RealTool curl = new RealTool(RealTool.find("curl"), home);
        TestLab lab = labWith("""
                kubectl create deployment web --image=nginx:1.27; kubectl expose deployment web --port=8080 --target-port=80; sleep 20
                kubectl exec deploy/web -- sh -c 'head -c 3000000 /dev/urandom > /usr/share/nginx/html/noise'""");
        ProcessBuilder kubectl = kubectl(lab);
        kubectl.environment().put("KUBECTL_PORT_FORWARD_WEBSOCKETS", Boolean.toString(inWebSocket));

        try (RealPortForward forward = inWebSocket
                ? RealPortForward.start(kubectl, "service/web", 8080)
                : RealPortForward.start(kubectl, "deployment/web", 80)) {
            assertThat(curl.run("-s -w [%{num_connects}] " + forward.url("/") + " " + forward.url("/absent")))
                    .containsSubsequence("Welcome to nginx!", "[1]", "404 Not Found", "[0]");
            curl.run("-s -o noise " + forward.url("/noise"));
            assertThat(lab.run("kubectl exec deploy/web -- sha256sum /usr/share/nginx/html/noise"))
                    .startsWith(sha256(Files.readAllBytes(home.resolve("noise"))));
            assertThat(curl.run("-s --parallel --parallel-immediate " + forward.url("/?n=[1-60]"))
                            .split("<title>Welcome", -1))
                    .hasSize(61);
        }

        String log = lab.run("kubectl logs deploy/web");
        assertThat(log.lines().filter(line -> line.matches("127.0.0.1 .*GET /\\?n=.* 200 .*curl.*")))
                .hasSize(60);
        TestLab replayed = lab.fork("replayed", JsonObject.of("atEvent", lab.lastEventId()));
        assertThat(replayed.run("kubectl logs deploy/web")).isEqualTo(log);
    }

    @Test
    void connectionsCarryAnyProtocolAndOutlastHibernation() throws Exception {
        TestLab lab = labWith("kubectl run redis --image=redis:7; sleep 20");
        try (RealPortForward forward = RealPortForward.start(kubectl(lab), "redis", 6379)) {
            List<Socket> sockets = new ArrayList<>();
            for (int count = 1; count <= 5; count++) {
                sockets.add(forward.connect(0));
                assertThat(ask(sockets.get(count - 1), "INCR visits")).isEqualTo(":" + count);
            }
            TestService.hibernate(lab);
            assertThat(ask(sockets.get(0), "INCR visits")).isEqualTo(":6");
            // The clock is on demand, and no command runs.
            assertThat(ask(sockets.get(1), "BLPOP nothing 0.2")).isEqualTo("*-1");
            for (Socket socket : sockets) {
                socket.close();
            }
            Eventually.await("its clients have gone", () -> clientsOfRedis(lab) == 1);
            assertThat(lab.run("kubectl exec redis -- redis-cli get visits")).isEqualTo("6\n");
        }
    }

    @Test
    void anUploadArrivesWholeAndSeveralPortsShareOneForward() throws Exception {
        TestLab lab = labWith("""
                kubectl run box --image=busybox:1.37 -- sh -c 'sleep 1d | nc -l -p 9000 | head -c 3000000 | sha256sum & echo hello | nc -l -s 127.0.0.1 -p 9001; sleep 1d'
                sleep 20""");
        byte[] noise = new byte[3_000_000];
        new Random(1).nextBytes(noise);
        try (RealPortForward forward = RealPortForward.start(kubectl(lab), "box", 9000, 9001);
                Socket socket = forward.connect(0)) {
            socket.getOutputStream().write(noise);
            assertThat(forward.exchange(1, "")).isEqualTo("hello\n");
            Eventually.await(
                    "all has arrived", () -> lab.run("kubectl logs box").contains(sha256(noise)));
        }
    }

    @Test
    void onAPausedClockAnAnswerThatTakesTimeWaitsForAnAdvance() throws Exception {
        TestLab lab = labWith("kubectl run redis --image=redis:7; sleep 20");
        String now = lab.setClock("paused", 1).string("now");
        try (RealPortForward forward = RealPortForward.start(kubectl(lab), "redis", 6379);
                Socket socket = forward.connect(0)) {
            BufferedReader answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            socket.getOutputStream().write("PING\r\nBLPOP nothing 30\r\n".getBytes(UTF_8));
            assertThat(answers.readLine()).isEqualTo("+PONG");
            assertThat(lab.get("/clock").string("now")).isNotEmpty().isEqualTo(now);
            lab.advance(31);
            assertThat(answers.readLine()).isEqualTo("*-1");
        }
    }

    @Test
    void itEndsWithTheCauseOfAConnectionThatFails() throws Exception {
        TestLab lab = labWith("""
                kubectl run web --image=nginx:1.27; kubectl run db --image=postgres:17 --env=POSTGRES_PASSWORD=secret; sleep 60""");
        try (RealPortForward closedPort = RealPortForward.start(kubectl(lab), "web", 81);
                RealPortForward database = RealPortForward.start(kubectl(lab), "db", 5432);
                RealPortForward gone = RealPortForward.start(kubectl(lab), "web", 80)) {
            assertThat(closedPort.exchange(0, "")).isEmpty();
            assertThat(closedPort.lastWords())
                    .contains("error forwarding port 81 to pod", "127.0.0.1:81: connect: connection refused")
                    .endsWith("error: lost connection to pod\n");

            assertThat(database.exchange(0, "")).isEmpty();
            assertThat(database.lastWords()).contains("kubesim: this server's wire protocol is not simulated");
            assertThat(lab.get("/notices").objects("items")).hasSize(1);

            assertThat(gone.exchange(0, GET)).contains("Welcome to nginx!");
            lab.run("kubectl delete pod web; sleep 60");
            assertThat(gone.exchange(0, "")).isEmpty();
            assertThat(gone.lastWords()).contains("failed to find sandbox");
        }
    }

    @Test
    void aRestoreOrALostNodeEndsItAndNoConnectionIsLeftWithoutAClient() throws Exception {
        TestLab lab = labWith("kubectl run redis --image=redis:7; sleep 20");
        try (RealPortForward forward = RealPortForward.start(kubectl(lab), "redis", 6379);
                Socket socket = forward.connect(0)) {
            assertThat(ask(socket, "PING")).isEqualTo("+PONG");
            lab.post("/snapshots", "name", "connected").expect(201);
            lab.post("/restore", "snapshot", "connected").expect(200);
            assertThat(forward.lastWords()).endsWith("error: lost connection to pod\n");
            Eventually.await("its clients have gone", () -> clientsOfRedis(lab) == 1);
        }
        try (RealPortForward forward = RealPortForward.start(kubectl(lab), "redis", 6379)) {
            String node = lab.run("kubectl get pod redis -o jsonpath={.spec.nodeName}");
            lab.post("/chaos", "type", "node-kill", "target", JsonObject.of("node", node))
                    .expect(201);
            assertThat(forward.lastWords()).endsWith("error: lost connection to pod\n");
        }
    }

    @Test
    void itCountsAsOneOfItsTenantsStreamsForAsLongAsItRuns() throws Exception {
        TestLab lab = TestLab.create(
                TestService.newTenant(TestService.uniqueName(), JsonObject.of("streams", 1)), TestLab.request("lab"));
        lab.run("kubectl run web --image=nginx:1.27; sleep 20");
        String watch = "/api/v1/namespaces?watch=true&timeoutSeconds=-1";
        ClusterClient cluster = ClusterClient.of(lab);
        try (RealPortForward forward = RealPortForward.start(kubectl(lab), "web", 80)) {
            assertThat(forward.exchange(0, GET)).contains("Welcome to nginx!");
            HttpResponse<String> refusal = cluster.get(watch);
            assertThat(refusal.statusCode()).isEqualTo(429);
            assertThat(refusal.body()).contains("quota.streams");
        }
        Eventually.await("its place is free", () -> cluster.get(watch).statusCode() != 429);
    }

    @Test
    void revokingItsTokenEndsIt() throws Exception {
        Client instructor = TestService.newTenant();
        TestLab.create(instructor, TestLab.request("lab").with("owner", "sam"));
        JsonObject token = instructor
                .post("/tokens", JsonObject.of("role", "student", "subject", "sam"))
                .expect(201);
        TestLab lab = new TestLab(instructor.as(token.string("token")), "lab");
        lab.run("kubectl run web --image=nginx:1.27; sleep 20");
        try (RealPortForward forward = RealPortForward.start(kubectl(lab), "web", 80)) {
            assertThat(forward.exchange(0, GET)).contains("Welcome to nginx!");
            instructor.delete("/tokens/" + token.string("id")).expect(204);
            assertThat(forward.lastWords()).endsWith("error: lost connection to pod\n");
        }
    }

    @Test
    void aRequestWithoutAnUpgradeOrPortsOrAKnownProtocolIsRefused() {
        TestLab lab = labWith("kubectl run web --image=nginx:1.27; sleep 20");
        ClusterClient cluster = ClusterClient.of(lab);
        String path = "/api/v1/namespaces/default/pods/web/portforward";
        WebSocket.Listener listener = new WebSocket.Listener() {};

        assertThat(cluster.get(path).body()).contains("Upgrade request required");
        Map.of("", ChannelForwards.NAME, "?ports=80,0", ChannelForwards.NAME, "?ports=80", "v4.base64.channel.k8s.io")
                .forEach((query, protocol) -> assertThatThrownBy(() -> cluster.socket(path + query, protocol, listener))
                        .cause()
                        .isInstanceOfSatisfying(
                                WebSocketHandshakeException.class,
                                refusal -> assertThat(refusal.getResponse().statusCode())
                                        .isEqualTo(400)));
    }

    /** As in Kubernetes 1.34, the WebSocket needs "get", and the SPDY that kubectl then tries needs "create". */
    @ParameterizedTest
    @ValueSource(strings = {"get", "create", "list"})
    void itNeedsTheRightToTheSubresource(String verb) throws Exception {
        TestLab lab = labWith("""
                kubectl run web --image=nginx:1.27; sleep 20
                kubectl create role look --verb=get --resource=pods; kubectl create rolebinding look --role=look --user=sam
                kubectl create role reach --verb=%s --resource=pods/portforward; kubectl create rolebinding reach --role=reach --user=sam""".formatted(verb));
        ProcessBuilder kubectl = RealTool.of(executable, lab, home).command("--as=sam");
        try (RealPortForward forward = RealPortForward.start(kubectl, "web", 80)) {
            if (verb.equals("list")) {
                assertThat(forward.lastWords())
                        .isEqualTo(
                                "error: error upgrading connection: pods \"web\" is forbidden: User \"sam\" cannot create"
                                        + " resource \"pods/portforward\" in API group \"\" in the namespace \"default\"\n");
            } else {
                assertThat(forward.exchange(0, GET)).contains("Welcome to nginx!");
            }
        }
    }

    private static TestLab labWith(String script) {
        TestLab lab = TestLab.create();
        lab.run(script);
        return lab;
    }

    private ProcessBuilder kubectl(TestLab lab) throws IOException {
        return RealTool.of(executable, lab, home).command();
    }

    private static String ask(Socket redis, String command) throws IOException {
        redis.getOutputStream().write((command + "\r\n").getBytes(UTF_8));
        return new BufferedReader(new InputStreamReader(redis.getInputStream(), UTF_8)).readLine();
    }

    /** The one that asks counts too. */
    private static int clientsOfRedis(TestLab lab) {
        return Integer.parseInt(
                lab.run("kubectl exec redis -- redis-cli info clients | sed -n s/^connected_clients://p")
                        .strip());
    }

    private static String sha256(byte[] bytes) {
        return Hashing.sha256().hashBytes(bytes).toString();
    }
}
