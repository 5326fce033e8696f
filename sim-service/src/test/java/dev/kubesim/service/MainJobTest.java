package dev.kubesim.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.testing.Client;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.TestLab;
import dev.kubesim.service.testing.TestService;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A lab is made, used, broken, followed, rewound and copied, all over HTTP. */
final class MainJobTest {
    private static final String DEPLOY =
            "kubectl create deployment web --image=nginx:1.27 --replicas=6 && kubectl rollout status deployment/web";
    private static final String READY = "kubectl get deployment web -o jsonpath='{.status.readyReplicas}'";

    @Test
    void aDeploymentHealsFromADeadNodeAndTheHistoryAndTheStreamTellHow() {
        TestLab lab = TestLab.create();
        lab.run(DEPLOY);
        List<String> doomed = lab.run("kubectl get pods --field-selector spec.nodeName=node-2 -o name")
                .lines()
                .toList();
        assertThat(doomed).hasSize(2);
        long before = lab.lastEventId();
        try (EventSource stream = lab.follow("")) {
            lab.post("/chaos", "type", "node-kill", "target", JsonObject.of("node", "node-2"))
                    .expect(201);
            Instant killed = Instant.parse(lab.get("/clock").string("now"));

            lab.advance(65);
            assertThat(lab.run(READY)).isEqualTo("4");
            lab.advance(270);
            assertThat(lab.run(READY)).isEqualTo("4");
            lab.advance(65);
            assertThat(lab.run(READY)).isEqualTo("6");

            List<JsonObject> history = lab.events("").stream()
                    .filter(event -> event.longInteger("id", 0) > before)
                    .toList();
            assertThat(stream.until(frame -> frame.data().equals(Iterables.getLast(history))))
                    .extracting(EventSource.Frame::data)
                    .isEqualTo(history);
            assertThat(history.get(0).string("type")).isEqualTo("chaos");
            assertThat(timesOf("NodeNotReady", lab.events("object=node/node-2"), killed))
                    .singleElement()
                    .matches(seconds -> seconds >= 40 && seconds <= 65);
            assertThat(timesOf("SuccessfulCreate", history, killed)).hasSize(2).allMatch(seconds -> seconds >= 340);
            for (String pod : doomed) {
                assertThat(timesOf("TaintManagerEviction", lab.events("object=" + pod), killed))
                        .isNotEmpty();
            }
        }
    }

    private static List<Long> timesOf(String reason, List<JsonObject> events, Instant since) {
        return events.stream()
                .filter(event -> event.string("type").equals("kubernetes")
                        && event.object("data").string("reason").equals(reason))
                .map(event -> Duration.between(since, Instant.parse(event.string("time")))
                        .toSeconds())
                .toList();
    }

    @Test
    void equalInputsGiveEqualDigestsHoweverTimeWasSliced() {
        TestLab whole = TestLab.create();
        TestLab sliced = TestLab.create(TestService.newTenant(), TestLab.request("another-name"));
        for (TestLab lab : List.of(whole, sliced)) {
            lab.run(DEPLOY);
            lab.post("/chaos", "type", "node-kill", "target", JsonObject.of("node", "node-1"))
                    .expect(201);
        }

        whole.advance(420);
        assertThat(sliced.digest()).isNotEqualTo(whole.digest());
        try (EventSource watching = sliced.follow("type=message")) {
            for (double seconds : List.of(0.001, 0.999, 49.0, 7.5, 300.0, 62.5)) {
                sliced.advance(seconds);
                sliced.get("/overview");
                if (seconds == 7.5) {
                    TestService.hibernate(sliced);
                }
            }
            assertThat(watching.next().id()).isEmpty();
        }
        assertThat(sliced.digest()).isEqualTo(whole.digest());
    }

    @Test
    void aRestoreGoesBackInANewTimelineAndKeepsTheHistory() {
        TestLab lab = TestLab.create();
        lab.run(DEPLOY);
        String saved = lab.digest();
        lab.post("/snapshots", "name", "good").expect(201);
        lab.post("/snapshots", "name", "good").expect(409);
        lab.run("kubectl delete deployment web");
        lab.advance(60);
        List<JsonObject> history = lab.events("");

        try (EventSource stream = lab.follow("type=command")) {
            assertThat(lab.post("/restore", "snapshot", "good").expect(200).integer("timeline"))
                    .isEqualTo(2);

            assertThat(lab.digest()).isEqualTo(saved);
            assertThat(lab.run(READY)).isEqualTo("6");
            assertThat(lab.events("")).startsWith(history.toArray(JsonObject[]::new));
            assertThat(stream.next().data().integer("timeline")).isEqualTo(2);
        }
    }

    @Test
    void aForkAtAnEventHasTheDigestOfThatMomentEvenWithinOneInstant() {
        TestLab lab = TestLab.create();
        Map<Long, String> digests = new LinkedHashMap<>();
        for (int round = 0; round < 4; round++) {
            lab.run("kubectl create configmap round-" + round);
            digests.put(lab.lastEventId(), lab.digest());
            if (round == 1) {
                TestService.hibernate(lab);
            }
        }
        assertThat(Set.copyOf(digests.values())).hasSize(4);

        digests.forEach((id, digest) -> {
            assertThat(lab.fork("at-" + id, JsonObject.of("atEvent", id)).digest())
                    .isEqualTo(digest);
            lab.post("/restore", "atEvent", id).expect(200);
            assertThat(lab.digest()).isEqualTo(digest);
        });
        assertThat(lab.post("/restore", "atEvent", 1_000_000).refusal(404)).contains("event");
    }

    @Test
    void forksAndImportsStartEqualAndThenGoTheirOwnWay() {
        TestLab lab = TestLab.create();
        lab.run(DEPLOY + " && echo kept > notes.txt");
        TestLab fork = lab.fork("copy", JsonObject.EMPTY);
        Client elsewhere = TestService.newTenant();
        elsewhere
                .post(
                        "/imports?name=moved",
                        lab.client().get(lab.path("/export")).body())
                .expect(201);

        for (TestLab copy : List.of(fork, new TestLab(elsewhere, "moved"))) {
            assertThat(copy.digest()).isEqualTo(lab.digest());
            assertThat(copy.get("/clock")).isEqualTo(lab.get("/clock"));
            assertThat(copy.run("cat notes.txt; kubectl delete deployment web >/dev/null"))
                    .isEqualTo("kept\n");
        }
        assertThat(lab.run(READY)).isEqualTo("6");
    }

    @Test
    void theHistoryIsFilteredByTypeObjectAndTime() {
        TestLab lab = TestLab.create();
        lab.run("kubectl run early --image=nginx:1.27");
        lab.advance(100);
        lab.run("kubectl run late --image=nginx:1.27; sleep 5");

        assertThat(lab.events("type=command,scheduling&limit=1"))
                .extracting(event -> event.string("type"))
                .containsOnly("command", "scheduling");
        assertThat(lab.events("object=pods/early&namespace=default"))
                .extracting(event -> event.object("object").string("name"))
                .containsOnly("early");
        assertThat(lab.events("object=pod/early&namespace=other")).isEmpty();
        assertThat(lab.events("type=scheduling&since=2026-01-01T00:01:40Z"))
                .extracting(event -> event.object("object").string("name"))
                .containsOnly("late");
        assertThat(lab.events("type=scheduling&until=2026-01-01T01:01:39%2B01:00"))
                .extracting(event -> event.object("object").string("name"))
                .containsOnly("early");
    }
}
