package dev.kubesim.engine.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.LabWithPrograms;
import dev.kubesim.engine.cluster.Cluster;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.node.image.Catalogue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program gets from the runtime and the network, shown with two that only the tests have. */
final class ProgramTest {
    private LabWithPrograms lab = newLab();

    private static LabWithPrograms newLab() {
        LabWithPrograms lab = new LabWithPrograms(host -> {
            host.add("tally", new Tally());
            host.add("mirror", new Mirror());
        });
        lab.simulation()
                .apply(new Input.AddImage(
                        Actor.ADMIN, yaml("{name: example.com/test, programs: [tally, mirror], cmd: [tally]}")));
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
