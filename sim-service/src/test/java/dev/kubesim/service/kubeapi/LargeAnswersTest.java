package dev.kubesim.service.kubeapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.testing.EventSource;
import dev.kubesim.service.testing.TestLab;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class LargeAnswersTest {
    private static final String MAPS = "/api/v1/namespaces/default/configmaps";
    private static final String LOG = "/api/v1/namespaces/default/pods/talker/log?follow=True";

    private final TestLab lab = TestLab.create();
    private final ClusterClient cluster = ClusterClient.of(lab);

    private void startTalker(String script) {
        lab.run("kubectl run talker --restart=Never --image=debian -- sh -c 'sleep 20; " + script + "'; sleep 10");
    }

    @Test
    void aListAndAWatchOfManyPagesComeWhole() {
        List<JsonObject> maps = IntStream.range(10, 30)
                .mapToObj(number -> JsonObject.of("text", "<é😀>".repeat(number % 4 * 30_000) + number))
                .toList();
        for (int index = 0; index < maps.size(); index++) {
            JsonObject metadata = JsonObject.of("name", "map-" + (10 + index), "labels", JsonObject.of("large", ""));
            assertThat(cluster.send(
                                    "POST",
                                    MAPS,
                                    JsonObject.of("metadata", metadata, "data", maps.get(index))
                                            .toString())
                            .statusCode())
                    .isEqualTo(201);
        }

        for (String pretty : List.of("false", "true")) {
            String list =
                    cluster.get(MAPS + "?labelSelector=large&pretty=" + pretty).body();
            assertThat(JsonText.parse(list).asObject().objects("items").stream().map(item -> item.object("data")))
                    .isEqualTo(maps);
        }
        // The first objects are all sent, even when the watch's time is up.
        try (Stream<JsonObject> watch = cluster.watch(MAPS, "labelSelector=large&timeoutSeconds=-1")) {
            assertThat(watch.map(event -> event.at("object", "data"))).isEqualTo(maps);
        }
    }

    @Test
    void aLogThatIsReadLateIsWhole() throws IOException {
        startTalker("for round in $(seq 240); do seq -f %063g 1000; sleep 1; done");

        try (InputStream log = cluster.open(LOG)) {
            awaitTheUnattendedTimeout();

            assertThat(log.readAllBytes()).hasSize(240 * 1000 * 64);
        }
    }

    private static void awaitTheUnattendedTimeout() {
        TestLab timer = TestLab.create();
        timer.setClock("paused", 1);
        try (EventSource history = timer.follow("type=command")) {
            try (EventSource left = timer.execStream("sleep 1")) {
                left.next();
            }
            history.next();
        }
    }

    @Test
    void aLogThatCannotBeFollowedToItsEndDoesNotEndCleanly() throws IOException {
        startTalker("seq 50000 > /tmp/all; cat /tmp/all");
        lab.setClock("paused", 1);

        try (InputStream log = cluster.open(LOG)) {
            lab.advance(30);
            assertThatThrownBy(log::readAllBytes).isInstanceOf(IOException.class);
        }
    }
}
