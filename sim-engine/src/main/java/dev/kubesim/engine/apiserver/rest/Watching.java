package dev.kubesim.engine.apiserver.rest;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.WatchPage;
import dev.kubesim.engine.apiserver.registry.Registry;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.store.ObjectStore;
import dev.kubesim.engine.apiserver.store.Revision;
import dev.kubesim.engine.apiserver.store.Shelf;
import dev.kubesim.engine.model.GoStrings;
import dev.kubesim.engine.model.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** Works out the next page of one watch from the store's history. */
final class Watching {
    private static final int MAX_CHANGES_PER_PAGE = 500;
    private static final long BOOKMARK_PERIOD_MILLIS = 60_000;

    /** All that a watch remembers: the resourceVersion that it has reached, and when it last had a bookmark. */
    private record Cursor(long version, long bookmarkedAtMillis) {
        static Cursor parse(String text) {
            List<String> parts = Splitter.on('@').splitToList(text);
            Long version = Longs.tryParse(parts.get(0));
            Long time = Longs.tryParse(parts.get(parts.size() - 1));
            if (version == null || time == null) {
                throw ApiException.badRequest(
                        "the watch cursor " + GoStrings.quote(text) + " is not one that this server gave");
            }
            return new Cursor(version, time);
        }

        @Override
        public String toString() {
            return version + "@" + bookmarkedAtMillis;
        }
    }

    private final Call call;
    private final ResourceVersions versions;
    private final Shelf shelf;
    private final Selection selection;
    private final Presenter presenter;
    private final long nowMillis;
    private final long current;
    private final List<JsonObject> events = new ArrayList<>();

    Watching(Registry registry, ResourceVersions versions, Call call) {
        this.call = call;
        this.versions = versions;
        nowMillis = registry.kernel().now();
        current = registry.store().revision();
        shelf = registry.store().shelf(call.type().kind());
        selection = new Selection(call);
        presenter = new Presenter(call, versions, nowMillis);
    }

    WatchPage next(String cursor) {
        if (!cursor.isEmpty()) {
            return changesAfter(Cursor.parse(cursor), List.of());
        }
        checkOptions();
        List<String> warnings = List.copyOf(call.warnings());
        String version = call.request().parameter("resourceVersion");
        long asked = versions.parse(version);
        boolean isExplicit = !call.request().parameter("sendInitialEvents").isEmpty();
        if (isExplicit ? call.isTrue("sendInitialEvents") : asked == 0) {
            selection.current(shelf).forEach(object -> add("ADDED", object));
            if (isExplicit && call.isTrue("allowWatchBookmarks")) {
                bookmark(current, JsonObject.of("annotations", JsonObject.of("k8s.io/initial-events-end", "true")));
            }
        } else if (asked != 0) {
            return changesAfter(new Cursor(Long.parseLong(version), nowMillis), warnings);
        }
        return new WatchPage(events, new Cursor(versions.shown(current), nowMillis).toString(), false, warnings);
    }

    private void checkOptions() {
        boolean hasInitialEvents =
                !call.request().parameter("sendInitialEvents").isEmpty();
        String match = call.request().parameter("resourceVersionMatch");
        FieldErrors errors = new FieldErrors();
        if (hasInitialEvents && !match.equals("NotOlderThan")) {
            errors.forbidden(
                    "resourceVersionMatch", "sendInitialEvents requires setting resourceVersionMatch to NotOlderThan");
        } else if (!hasInitialEvents && !match.isEmpty()) {
            errors.forbidden(
                    "resourceVersionMatch",
                    "resourceVersionMatch is forbidden for watch unless sendInitialEvents is provided");
        }
        errors.throwIfAny(Call.optionsKind("ListOptions"), "");
    }

    private WatchPage changesAfter(Cursor cursor, List<String> warnings) {
        long from = versions.revisionOf(cursor.version());
        long oldest = shelf.history().compactedThrough();
        if (from < oldest || from > current) {
            String message = "too old resource version: " + cursor.version() + " ("
                    + versions.shown(from < 0 || from > current ? current : oldest) + ")";
            JsonObject error = JsonObject.of(
                    "type", "ERROR", "object", ResourceVersions.expired(message).status());
            return new WatchPage(List.of(error), cursor.toString(), false, warnings);
        }
        List<Revision> changes = shelf.history().after(from);
        boolean more = changes.size() > MAX_CHANGES_PER_PAGE;
        List<Revision> page = more ? changes.subList(0, MAX_CHANGES_PER_PAGE) : changes;
        page.forEach(this::add);
        long reached = more ? page.get(page.size() - 1).number() : current;
        boolean isBookmarkDue =
                call.isTrue("allowWatchBookmarks") && nowMillis - cursor.bookmarkedAtMillis() >= BOOKMARK_PERIOD_MILLIS;
        if (isBookmarkDue) {
            bookmark(reached, JsonObject.EMPTY);
        }
        Cursor next = new Cursor(versions.shown(reached), isBookmarkDue ? nowMillis : cursor.bookmarkedAtMillis());
        return new WatchPage(events, next.toString(), more, warnings);
    }

    /** To a watcher, an object that starts or stops matching is added or deleted. */
    private void add(Revision change) {
        boolean matched = selection.matches(change.before());
        if (selection.matches(change.after())) {
            add(matched ? "MODIFIED" : "ADDED", change.latest());
        } else if (matched) {
            add("DELETED", ObjectStore.atRevision(requireNonNull(change.before()), change.number()));
        }
    }

    private void add(String type, JsonObject stored) {
        events.add(JsonObject.of(
                "type", type, "object", presenter.object(call.type().load(stored))));
    }

    private void bookmark(long revision, JsonObject metadata) {
        JsonObject marked = metadata.with("resourceVersion", Long.toString(versions.shown(revision)));
        events.add(JsonObject.of("type", "BOOKMARK", "object", presenter.bookmark(marked)));
    }
}
