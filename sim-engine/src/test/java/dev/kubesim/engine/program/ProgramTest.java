package dev.kubesim.engine.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.LabWithPrograms;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Cluster;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.node.image.Catalogue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program gets from the runtime and the network, shown with some that only the tests have. */
final class ProgramTest {
    private LabWithPrograms lab = newLab();

    private static LabWithPrograms newLab() {
        LabWithPrograms lab = new LabWithPrograms(cluster -> {
            cluster.programs().add("tally", new Tally());
            cluster.programs().add("mirror", new Mirror());
            cluster.programs().add("narcissus", new Narcissus(cluster.network()));
        });
        lab.simulation()
                .apply(new Input.AddImage(
                        Actor.ADMIN,
                        yaml("{name: example.com/test, programs: [tally, mirror, narcissus], cmd: [tally]}")));
        return lab;
    }

    @Test
    void aCounterGoesOnAsIfNothingHadHappenedWithARestoreAfterEveryStep() {
        String script =
                "curl -s $ip:8080; { echo a; sleep 1; printf 'b\\r\\nc'; } | nc $ip 7000; echo 'GET / HTTP/1.0' | nc $ip 8080 | tail -1";
        start("tally");
        String straight = run(script);
        String digest = lab.simulation().stateDigest();

        lab = newLab();
        start("tally");

        assertThat(lab.run(script, true)).isEqualTo(straight).isEqualTo("1\n2\n3\n4\n5\n");
        assertThat(lab.simulation().stateDigest()).isEqualTo(digest);
    }

    @Test
    void steadyTrafficAndDiagnosesAskWithoutCounting() {
        start("tally");
        run("kubectl expose pod server --port=8080; sleep 5");
        lab.simulation().apply(new Input.SetTraffic(Actor.ADMIN, "steady", "http://server:8080", 100));
        run("sleep 20");
        lab.simulation().diagnose("svc/server", "default");

        assertThat(lab.simulation().traffic().get(0).get("successRate").asText())
                .isIn("1", "1.0");
        assertThat(run("curl -s server:8080")).isEqualTo("1\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 81})
    void aRequestArrivesWholeAndItsAnswerHasHeaders(int port) {
        start("mirror");
        String answer =
                "HTTP/1.1 201 Created\r\nX-Asked: PATCH /a?b t\r\nSet-Cookie: a=1\r\nSet-Cookie: b=2\r\nContent-Length: 5\r\n\r\nhello";

        assertThat(lab.run("curl -si -X PATCH -H 'X-TOKEN: t' -d hello $ip:" + port + "/a?b", true))
                .isEqualTo(answer);
        assertThat(run(
                        "{ printf 'PATCH /a?b HTTP/1.1\\r\\nx-token: t\\r\\nContent-Length: 5\\r\\n\\r\\nhe'; sleep 1; printf llo; } | nc $ip "
                                + port))
                .isEqualTo(answer);
        assertThat(run("head -c 300000 /dev/urandom > sent; curl -s --data-binary @sent -o got $ip:" + port
                        + "; cmp sent got && wc -c < got"))
                .isEqualTo("300000\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 81})
    void aChunkedRequestArrivesDecoded(int port) {
        start("mirror");

        assertThat(lab.run(
                        "{ printf 'POST / HTTP/1.1\\r\\nTransfer-Encoding: chunked\\r\\n\\r\\n2\\r\\nhe\\r\\n3'; sleep 1; printf '\\r\\nllo\\r\\n0\\r\\n\\r\\n'; } | nc $ip "
                                + port,
                        true))
                .endsWith("Content-Length: 5\r\n\r\nhello");
        assertThat(run("curl -s -H 'Transfer-Encoding: chunked' -d hello $ip:" + port))
                .isEqualTo("hello");
    }

    @Test
    void aProbeSendsItsHeaders() {
        start(
                "mirror",
                "--overrides='{\"spec\":{\"containers\":[{\"name\":\"server\",\"readinessProbe\":{\"httpGet\":"
                        + "{\"port\":80,\"path\":\"/ready\",\"httpHeaders\":[{\"name\":\"X-Token\",\"value\":\"t\"}]}}}]}}' --override-type=strategic");

        assertThat(run("kubectl logs server | head -1")).isEqualTo("/ready t\n");
    }

    @Test
    void aRequestThatFailsGetsA500AndLeavesTheServerRunning() {
        start("mirror");

        assertThat(run("curl -s -w '%{http_code}' -X PUT -d a $ip/missing/file"))
                .contains("No such file or directory")
                .endsWith("500");
        assertThat(run("curl -s -X PUT -d a $ip/tmp/file; kubectl exec server -- cat /tmp/file"))
                .isEqualTo("aa");
    }

    @Test
    void aPartitionHoldsBytesBackUntilItHeals() {
        start("tally");
        run("{ echo a; sleep 5; echo b; } | nc $ip 7000 > got & sleep 1");
        String fault = lab.simulation()
                .apply(new Input.InjectFault(Actor.ADMIN, yaml("{type: network-partition, target: {pod: server}}")))
                .string("id");

        assertThat(run("sleep 20; cat got")).isEqualTo("1\n");
        lab.restore();
        lab.simulation().apply(new Input.HealFault(Actor.ADMIN, fault));
        assertThat(run("wait; cat got")).isEqualTo("1\n2\n");
    }

    @Test
    void aDelayIsPaidForConnectingAndForEachRoundTrip() {
        start("mirror");
        lab.simulation()
                .apply(new Input.InjectFault(
                        Actor.ADMIN, yaml("{type: network-delay, target: {pod: server}, delayMillis: 2000}")));

        for (int port : List.of(80, 81)) {
            long before = lab.simulation().nowMillis();
            assertThat(run("printf 'GET / HTTP/1.0\\n\\n' | nc $ip " + port)).startsWith("HTTP/1.1 201");
            assertThat(lab.simulation().nowMillis() - before).isBetween(4000L, 4100L);
        }
    }

    @Test
    void aServerThatAsksItselfIsStopped() {
        start("narcissus 0");

        assertThat(run("curl -s $ip")).isEqualTo("kubesim: a request passes through at most 10 servers\n");
    }

    @Test
    void aLabHasOnlySoManyConnectionsAndAProcessGivesItsOwnBack() {
        start("sleep 1000");

        assertThat(run("kubectl exec server -- narcissus 4097"))
                .startsWith("narcissus: a lab has at most 4096 open connections\n");
        assertThat(run("kubectl exec server -- timeout 1 narcissus 4096")).startsWith("connected\n");
    }

    @Test
    void whatTheFirstReleaseHadUnderWayFinishes() throws IOException {
        // It has an nc that is connecting, one and a curl that hold their answers, and an nc -l that has yet to print
        // its request.
        Simulation old = Simulation.restore(
                Files.readAllBytes(Path.of("src/test/resources/program/transfers-81dc9e1.snapshot")));
        old.advance(Duration.ofSeconds(5));

        assertThat(old.runningCommands()).isEmpty();
        assertThat(old.execute("cat heard answered connecting fetched").stdout())
                .isEqualTo("POST /form HTTP/1.1\r\nHTTP/1.1 200 OK\r\nHTTP/1.1 404 Not Found\r\nhéllo");
    }

    @Test
    void aPartitionThatLastsBreaksTheConnection() {
        start("tally");
        run("{ sleep 5; echo b; } | nc $ip 7000 2> got & sleep 1");
        lab.simulation()
                .apply(new Input.InjectFault(Actor.ADMIN, yaml("{type: network-partition, target: {pod: server}}")));

        assertThat(run("sleep 900; cat got")).isEmpty();
        assertThat(run("sleep 60; cat got")).isEqualTo("nc: Connection timed out\n");
    }

    @Test
    void tooMuchThatIsUnreadBreaksTheConnectionAndNotTheServer() {
        start("mirror 17");

        assertThat(run("nc $ip 82"))
                .isEqualTo("nc: kubesim: a connection holds at most 16 MiB that have not been read\n");
        assertThat(run("curl -s -d alive $ip:81")).isEqualTo("alive");
    }

    @Test
    void allConnectionsTogetherKeepToTheLabsShareAndGiveItBack() {
        start("mirror 9");
        lab.simulation().apply(new Input.SetQuota(10, 10_000, 80 << 20));
        String twoAtOnce = "for n in 1 2; do nc $ip 82 2> said$n | wc -c > got$n & done; wait; cat said? got?";

        assertThat(run(twoAtOnce))
                .isEqualTo(
                        "nc: kubesim: a lab's connections hold at most 17 MiB that have not been read\n9437184\n0\n");
        assertThat(run("nc $ip 82 | wc -c")).isEqualTo("9437184\n");
    }

    @Test
    void aRequestThatIsCutShortIsNotServedAndGivesItsBytesBack() {
        start("mirror");
        lab.simulation().apply(new Input.SetQuota(10, 10_000, 80 << 20));
        run("{ printf 'POST /a HTTP/1.1\\nContent-Length: 9999999\\n\\n'; head -c 9500000 /dev/zero; } > cut");

        assertThat(run("for n in 1 2; do nc $ip 80 < cut | tail -1; done; kubectl logs server"))
                .isEqualTo("kubesim: the request ends before its body does\n".repeat(2));
    }

    @Test
    void aServersEndClosesItsConnectionsAndFreesItsPorts() {
        start("sleep 1000");

        assertThat(run("""
                kubectl exec server -- timeout 5 tally 2> /dev/null & sleep 1
                kubectl exec server -- tally 2>&1 | head -1
                { echo a; sleep 10; echo b; } | nc $ip 7000
                nc -zv $ip 7000 2>&1 | grep -o 'Connection refused'
                """)).isEqualTo("tally: bind: Address already in use\n1\nConnection refused\n");
    }

    @Test
    void anImageNamesOnlyProgramsThatExist() {
        Catalogue.builtIn()
                .entries()
                .forEach(new Cluster(Kernel.start(Settings.withSeed(1))).nodes().registry()::requireKnownPrograms);

        assertThatThrownBy(() -> lab.simulation()
                        .apply(new Input.AddImage(Actor.ADMIN, yaml("{name: a, programs: [taly], cmd: [taly]}"))))
                .hasMessageStartingWith("programs: taly is not one of ")
                .hasMessageContaining(", tally");
    }

    private void start(String command) {
        start(command, "");
    }

    private void start(String command, String options) {
        assertThat(
                        run(
                                "kubectl run server --image=example.com/test " + options + " --command -- " + command
                                        + "; kubectl wait --for=condition=Ready pod/server; sleep 1; ip=$(kubectl get pod server -o jsonpath='{.status.podIP}')"))
                .isEqualTo("pod/server created\npod/server condition met\n");
    }

    private String run(String script) {
        return lab.run(script, false);
    }

    private static JsonObject yaml(String text) {
        return YamlText.parse(text).asObject();
    }
}
