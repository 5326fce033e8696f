package dev.kubesim.engine.apiserver.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.ApiResponse;
import dev.kubesim.engine.apiserver.ApiResponse.Layout;
import dev.kubesim.engine.apiserver.WatchPage;
import dev.kubesim.engine.apiserver.schema.Encoder;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class WatchTest {
    private static final String MAPS = "/api/v1/namespaces/default/configmaps";

    private final ServerUnderTest cluster = new ServerUnderTest();

    private void put(String name, String labels) {
        boolean exists = cluster.call("GET", MAPS + "/" + name).isSuccess();
        cluster.ok(
                exists ? "PUT" : "POST",
                exists ? MAPS + "/" + name : MAPS,
                "metadata: {name: " + name + ", labels: " + labels + "}");
    }

    private String version() {
        return cluster.get(MAPS).resourceVersion();
    }

    private WatchPage watch(String query, String cursor) {
        return cluster.server.watch(ServerUnderTest.request("GET", MAPS + "?watch=true&" + query), cursor);
    }

    private static List<String> summary(WatchPage page) {
        return page.events().stream()
                .map(event -> (event.string("type") + " "
                                + event.at("object", "metadata").string("name")
                                + event.object("object").get("code").asText())
                        .strip())
                .toList();
    }

    private static List<String> names(Resource list) {
        return list.json().array("items").view(item -> new Resource(item).name());
    }

    @Test
    void objectsEnterAndLeaveASelectorAndARestoreMissesNothing() {
        put("a", "{}");
        String from = version();
        put("a", "{set: x}");
        put("b", "{}");
        cluster.restore();
        put("a", "{set: z}");
        put("a", "{}");
        WatchPage page = watch("labelSelector=set&resourceVersion=" + from, "");
        assertThat(summary(page)).containsExactly("ADDED a", "MODIFIED a", "DELETED a");
        assertThat(page.events().get(2).at("object", "metadata").string("resourceVersion"))
                .isEqualTo(version());
        assertThat(watch("labelSelector=set", page.cursor()).events()).isEmpty();
    }

    @Test
    void initialEventsEndWithABookmarkAndAQuietWatchGetsOneAMinute() {
        put("a", "{}");
        String query = "sendInitialEvents=true&resourceVersionMatch=NotOlderThan&allowWatchBookmarks=true";
        WatchPage first = watch(query, "");
        assertThat(summary(first)).containsExactly("ADDED a", "BOOKMARK");
        assertThat(first.events().get(1).at("object", "metadata", "annotations").keys())
                .containsExactly("k8s.io/initial-events-end");
        cluster.advance(59);
        assertThat(summary(watch(query, first.cursor()))).isEmpty();
        cluster.advance(1);
        assertThat(summary(watch(query, first.cursor()))).containsExactly("BOOKMARK");
    }

    @Test
    void theFirstObjectsComeInPagesOfTheGivenSizeAndAreThoseOfOneRevision() {
        List.of("a", "b", "c").forEach(name -> put(name, "{}"));
        ApiRequest request = ServerUnderTest.request("GET", MAPS + "?watch=true");
        WatchPage page = cluster.server.watch(request, "", 0);
        put("b", "{changed: 'yes'}");
        put("bb", "{}");
        cluster.ok("DELETE", MAPS + "/c", "{}");

        List<String> pages = new ArrayList<>();
        while (page.more()) {
            page = cluster.server.watch(request, page.cursor(), page.nextBytes());
            pages.add(summary(page) + (page.listing() ? "..." : ""));
        }

        assertThat(pages)
                .containsExactly(
                        "[ADDED a]...", "[ADDED b]...", "[ADDED c]", "[]", "[MODIFIED b]", "[ADDED bb]", "[DELETED c]");
    }

    @Test
    void aListThatIsWrittenInPiecesIsTheSameText() {
        List.of("a", "b").forEach(name -> put(name, "{}"));
        ApiResponse list = cluster.call("GET", MAPS);

        assertThat(Stream.of(Layout.values())
                        .map(layout -> AnswerText.whole(list.in(layout)).text()))
                .containsExactly(
                        Encoder.compact(list.body()) + "\n",
                        Encoder.indented(list.body(), "  "),
                        YamlText.write(Encoder.asSent(list.body())));
        for (Layout layout : Layout.values()) {
            assertThat(AnswerText.pieces(list.in(layout)).iterator())
                    .toIterable()
                    .filteredOn(piece -> piece.contains("uid"))
                    .hasSize(2);
        }
    }

    @Test
    void aLongBacklogComesInPages() {
        String from = version();
        IntStream.range(0, 600).forEach(number -> put("a", "{round: '" + number + "'}"));
        WatchPage first = watch("resourceVersion=" + from, "");
        WatchPage second = watch("resourceVersion=" + from, first.cursor());
        assertThat(List.of(first.more(), second.more())).containsExactly(true, false);
        assertThat(first.events().size() + second.events().size()).isEqualTo(600);
    }

    @Test
    void aVersionExpiresOnlyWhenAChangeToItsOwnKindIsForgotten() {
        String beforeChange = version();
        put("a", "{}");
        String afterChange = version();
        cluster.advance(400);
        cluster.ok("POST", "/api/v1/namespaces", "metadata: {name: later}");
        assertThat(summary(watch("resourceVersion=" + beforeChange, ""))).containsExactly("ERROR 410");
        assertThat(summary(watch("resourceVersion=" + afterChange, ""))).isEmpty();
    }

    @Test
    void pagesShowTheListAsItWasAtTheFirst() {
        List.of("a", "b", "c").forEach(name -> put(name, "{}"));
        Resource first = cluster.get(MAPS + "?limit=1");
        assertThat(first.metadata().integer("remainingItemCount")).isEqualTo(2);
        cluster.ok("DELETE", MAPS + "/b", "");
        put("d", "{}");
        String next = MAPS + "?continue=" + first.metadata().string("continue");
        assertThat(names(cluster.get(next))).containsExactly("b", "c");
        cluster.advance(400);
        put("e", "{}");
        assertThat(cluster.call("GET", next).code()).isEqualTo(410);
    }

    @Test
    void versionsThatARestoreUndidAreGoneButTheDigestGoesOnAsBefore() {
        put("a", "{}");
        String kept = version();
        Bytes snapshot = cluster.kernel.snapshot();
        put("a", "{set: x}");
        String undone = version();
        String digest = cluster.kernel.digest();
        long highest = cluster.server.highestResourceVersion();

        cluster.restore(snapshot);
        cluster.server.skipResourceVersionsTo(highest);
        put("a", "{set: x}");
        assertThat(cluster.kernel.digest()).isEqualTo(digest);
        cluster.restore();
        assertThat(Long.parseLong(version())).isEqualTo(highest + 1);
        assertThat(summary(watch("resourceVersion=" + undone, ""))).containsExactly("ERROR 410");
        assertThat(summary(watch("resourceVersion=" + kept, ""))).containsExactly("MODIFIED a");
        assertThat(cluster.call("PUT", MAPS + "/a", "metadata: {name: a, resourceVersion: '" + undone + "'}")
                        .code())
                .isEqualTo(409);
        cluster.ok("PUT", MAPS + "/a", "metadata: {name: a, resourceVersion: '" + version() + "'}");
    }

    @Test
    void theDeprecatedPathWatchesOneName() {
        put("a", "{}");
        put("b", "{}");
        ApiRequest request = ServerUnderTest.request("GET", "/api/v1/watch/namespaces/default/configmaps/b");
        assertThat(summary(cluster.server.watch(request, ""))).containsExactly("ADDED b");
    }
}
