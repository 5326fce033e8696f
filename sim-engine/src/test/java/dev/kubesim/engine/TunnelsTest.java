package dev.kubesim.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.UserInfo;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.cluster.TunnelInput;
import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.node.streaming.TunnelFrame;
import dev.kubesim.engine.node.streaming.TunnelNews;
import dev.kubesim.engine.node.streaming.Tunnels;
import dev.kubesim.engine.text.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Port-forwards from outside, as the engine's inputs. */
final class TunnelsTest {
    private static final Simulation START = Simulation.start(Settings.withSeed(7));
    private static final String GET = "GET / HTTP/1.1\r\nHost: web\r\n\r\n";

    private Simulation lab = START.fork();

    @BeforeAll
    static void startServers() {
        START.apply(new Input.AddImage(
                Actor.ADMIN,
                YamlText.parse("{name: example.com/secure, main: {ports: [{port: 443, tls: true}]}}")
                        .asObject()));
        START.execute("""
                kubectl run web --image=nginx:1.27; kubectl run redis --image=redis:7
                kubectl run deaf --image=busybox:1.37 -- sh -c 'sleep 1d | nc -l -p 80 | sleep 1d'
                kubectl run secure --image=example.com/secure
                sleep 60""");
    }

    @Test
    void requestsInARowAreAnsweredInTurnOnOneConnectionAcrossARestore() {
        long id = open("web");
        send(id, TunnelFrame.connect(1, 80), text(1, GET + GET.replace("/ ", "/absent ") + "GET / HT"));
        lab = Simulation.restore(lab.snapshot());
        send(id, text(1, "TP/1.0\r\n\r\n"));
        lab.advance(Duration.ofSeconds(1));

        assertThat(take(id)).singleElement().satisfies(news -> {
            assertThat(news.bytes().text()).containsSubsequence("200 OK", "404 Not Found", "200 OK");
            assertThat(news.isOver()).isTrue();
        });
    }

    @Test
    void aServerThatDoesNotReadHoldsItsClientBackAndIsLeftASecondAfterTheClientsEnd() {
        long id = open("deaf");
        send(id, TunnelFrame.connect(1, 80));
        int pieces = 0;
        while (lab.tunnels().hasRoom(id)) {
            assertThat(++pieces).isLessThan(20);
            send(id, TunnelFrame.data(1, Bytes.copyOf(new byte[256 << 10])));
            lab.advance(Duration.ofSeconds(1));
        }

        send(id, TunnelFrame.finish(1));
        lab.advance(Duration.ofMillis(999));
        assertThat(take(id)).isEmpty();
        lab.advance(Duration.ofMillis(1));
        assertThat(take(id)).containsExactly(new TunnelNews(1, Bytes.EMPTY, true, ""));
        assertThat(lab.tunnels().hasRoom(id)).isTrue();
    }

    @Test
    void aHandshakeOfTlsGetsANoticeWhereTheServerWouldTakeItAndAnErrorPageElsewhere() {
        String hello = "\u0016\u0003\u0001\u0002";
        long secure = open("secure");
        long plain = open("web");
        send(secure, TunnelFrame.connect(1, 443), text(1, hello));
        send(plain, TunnelFrame.connect(1, 80), text(1, hello));
        lab.advance(Duration.ofSeconds(1));

        assertThat(take(secure).get(0).error()).contains("kubesim: TLS from outside the lab is not simulated");
        assertThat(lab.notices()).hasSize(1);
        assertThat(take(plain).get(0).bytes().text()).startsWith("HTTP/1.1 400 Bad Request");
    }

    @Test
    void eachLimitIsNamed() {
        long id = open("web");
        send(
                id,
                IntStream.rangeClosed(0, Tunnels.MAX_CONNECTIONS)
                        .mapToObj(number -> TunnelFrame.connect(number, 80))
                        .toArray(TunnelFrame[]::new));
        assertThat(take(id))
                .singleElement()
                .satisfies(news -> assertThat(news.error()).endsWith("at most 1024 connections at once"));

        IntStream.range(1, Tunnels.MAX_TUNNELS).forEach(count -> open("web"));
        assertThatThrownBy(() -> open("web")).hasMessageContaining("at most 256 port-forwards");
    }

    /** Whatever a client sends and whatever becomes of the Pod, a restored twin sees the same, and nothing is left behind. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void anyOrderOfFramesReplays(long seed) {
        RandomStream random = new RandomStream(seed);
        String pod = seed % 2 == 0 ? "web" : "redis";
        int port = seed % 2 == 0 ? 80 : 6379;
        long id = open(pod);
        Simulation twin = lab.fork();
        for (int turn = 0; turn < 200; turn++) {
            int connection = random.nextInt(4);
            TunnelInput.Send input = new TunnelInput.Send(
                    Actor.ADMIN,
                    id,
                    List.of(random.pick(List.of(
                            TunnelFrame.connect(connection, port),
                            TunnelFrame.connect(connection, random.pick(List.of(port, 81))),
                            text(connection, GET),
                            text(
                                    connection,
                                    random.pick(List.of("PING\r\n", "GET /", "\u0016\u0003\u0001", "QUIT\r\n"))),
                            TunnelFrame.finish(connection),
                            TunnelFrame.reset(connection)))));
            Duration pause = Duration.ofMillis(random.pick(List.of(0, 1, 600, 80_000)) * (turn % 3 / 2));
            TunnelInput.Take take = new TunnelInput.Take(Actor.ADMIN, id, random.pick(List.of(1, 100, 10_000)));
            twin = turn % 10 == 0 ? twin.fork() : twin;
            for (Simulation each : List.of(lab, twin)) {
                each.apply(input);
                each.advance(pause);
                if (turn == 150) {
                    each.execute("kubectl delete pod " + pod + " --wait=false");
                }
            }
            assertThat(twin.apply(take)).isEqualTo(lab.apply(take));
        }
        assertThat(twin.stateDigest()).isEqualTo(lab.stateDigest());
        lab.apply(new TunnelInput.Close(Actor.ADMIN, id));
        lab.advance(Duration.ofMinutes(2));
        assertThat(lab.tunnels().ids()).isEmpty();
        lab.checkInvariants();
    }

    private long open(String pod) {
        String path = "/api/v1/namespaces/default/pods/" + pod + "/portforward";
        return lab.apply(new TunnelInput.Open(Actor.ADMIN, ApiRequest.of("GET", path, UserInfo.ADMIN)));
    }

    private void send(long id, TunnelFrame... frames) {
        lab.apply(new TunnelInput.Send(Actor.ADMIN, id, List.of(frames)));
    }

    private List<TunnelNews> take(long id) {
        return lab.apply(new TunnelInput.Take(Actor.ADMIN, id, 1 << 20));
    }

    private static TunnelFrame text(int connection, String text) {
        return TunnelFrame.data(connection, Bytes.utf8(text));
    }
}
