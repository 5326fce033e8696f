package dev.kubesim.engine.apiserver.rest;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.apiserver.WatchPage;
import dev.kubesim.engine.apiserver.registry.Registry;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.store.ObjectStore;
import dev.kubesim.engine.apiserver.store.Revision;
import dev.kubesim.engine.apiserver.store.Shelf;
import dev.kubesim.engine.apiserver.store.TreeSize;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the next page of one watch from the store's history. */
final class Watching {
    private static final int MAX_CHANGES_PER_PAGE = 500;
    private static final long BOOKMARK_PERIOD_MILLIS = 60_000;

    /**
     * All that a watch remembers: the resourceVersion that it has reached, and when it last had a bookmark.
     *
     * @param listed while it sends the objects that there were at that version, the last one's key; then null
     */
    private record Cursor(
            long version, long bookmarkedAtMillis, @Nullable ObjectKey listed) {
        static Cursor parse(String text) {
            List<String> parts = Splitter.on('@').limit(3).splitToList(text);
            Long version = Longs.tryParse(parts.get(0));
            Long time = parts.size() > 1 ? Longs.tryParse(parts.get(1)) : null;
            if (version == null || time == null) {
                throw ApiException.badRequest(
                        "the watch cursor " + GoStrings.quote(text) + " is not one that this server gave");
            }
            return new Cursor(version, time, parts.size() == 3 ? ObjectKey.parse(parts.get(2)) : null);
        }

        @Override
        public String toString() {
            return version + "@" + bookmarkedAtMillis + (listed == null ? "" : "@" + listed);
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
    private long roomBytes;
    private long nextBytes;

    Watching(Registry registry, ResourceVersions versions, Call call, long maxBytes) {
        roomBytes = maxBytes;
        this.call = call;
        this.versions = versions;
        nowMillis = registry.kernel().now();
        current = registry.store().revision();
        shelf = registry.store().shelf(call.type().kind());
        selection = new Selection(call);
        presenter = new Presenter(call, versions, nowMillis);
    }

    WatchPage next(String cursor) {
        ApiRequest request = call.request();
        if (!cursor.isEmpty()) {
            return after(Cursor.parse(cursor), List.of());
        }
        checkOptions();
        String version = request.parameter("resourceVersion");
        boolean isFromNow = versions.parse(version) == 0;
        boolean lists = request.has("sendInitialEvents") ? request.isOn("sendInitialEvents") : isFromNow;
        Cursor start = new Cursor(
                lists || isFromNow ? versions.shown(current) : Long.parseLong(version),
                nowMillis,
                lists ? ObjectKey.clusterScoped("") : null);
        return after(start, List.copyOf(call.warnings()));
    }

    private void checkOptions() {
        call.request().number("limit");
        call.request().number("timeoutSeconds");
        boolean hasInitialEvents = call.request().has("sendInitialEvents");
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

    private WatchPage after(Cursor cursor, List<String> warnings) {
        long from = versions.revisionOf(cursor.version());
        long oldest = shelf.history().compactedThrough();
        if (from < oldest || from > current) {
            String message = "too old resource version: " + cursor.version() + " ("
                    + versions.shown(from < 0 || from > current ? current : oldest) + ")";
            JsonObject error = JsonObject.of(
                    "type", "ERROR", "object", ResourceVersions.expired(message).status());
            return new WatchPage(List.of(error), cursor.toString(), false, 0, false, warnings);
        }
        Cursor next = cursor.listed() == null ? addChanges(cursor, from) : addObjects(cursor, cursor.listed(), from);
        boolean isListing = next.listed() != null;
        boolean more = isListing || versions.revisionOf(next.version()) < current;
        return new WatchPage(events, next.toString(), more, nextBytes, isListing, warnings);
    }

    private Cursor addObjects(Cursor cursor, ObjectKey after, long revision) {
        ObjectKey listed = after;
        for (JsonObject object : selection.after(after, shelf, revision)) {
            if (!add("ADDED", object)) {
                return new Cursor(cursor.version(), cursor.bookmarkedAtMillis(), listed);
            }
            listed = new Resource(object).key();
        }
        if (call.request().has("sendInitialEvents") && call.request().isOn("allowWatchBookmarks")) {
            bookmark(revision, JsonObject.of("annotations", JsonObject.of("k8s.io/initial-events-end", "true")));
        }
        return new Cursor(cursor.version(), cursor.bookmarkedAtMillis(), null);
    }

    private Cursor addChanges(Cursor cursor, long from) {
        List<Revision> changes = shelf.history().after(from);
        int taken = 0;
        while (taken < Math.min(changes.size(), MAX_CHANGES_PER_PAGE) && add(changes.get(taken))) {
            taken++;
        }
        long reached = taken == changes.size()
                ? current
                : taken == 0 ? from : changes.get(taken - 1).number();
        boolean isBookmarkDue = call.request().isOn("allowWatchBookmarks")
                && nowMillis - cursor.bookmarkedAtMillis() >= BOOKMARK_PERIOD_MILLIS;
        if (isBookmarkDue) {
            bookmark(reached, JsonObject.EMPTY);
        }
        return new Cursor(versions.shown(reached), isBookmarkDue ? nowMillis : cursor.bookmarkedAtMillis(), null);
    }

    /** To a watcher, an object that starts or stops matching is added or deleted. False if there is no room. */
    private boolean add(Revision change) {
        boolean matched = selection.matches(change.before());
        if (selection.matches(change.after())) {
            return add(matched ? "MODIFIED" : "ADDED", change.latest());
        }
        return !matched || add("DELETED", ObjectStore.atRevision(requireNonNull(change.before()), change.number()));
    }

    private boolean add(String type, JsonObject stored) {
        JsonObject event = JsonObject.of(
                "type", type, "object", presenter.object(call.type().load(stored)));
        long bytes = roomBytes == Long.MAX_VALUE ? 0 : TreeSize.of(event);
        if (bytes > roomBytes) {
            nextBytes = bytes;
            return false;
        }
        roomBytes -= bytes;
        events.add(event);
        return true;
    }

    private void bookmark(long revision, JsonObject metadata) {
        JsonObject marked = metadata.with("resourceVersion", Long.toString(versions.shown(revision)));
        events.add(JsonObject.of("type", "BOOKMARK", "object", presenter.bookmark(marked)));
    }
}
