package dev.kubesim.engine.apiserver.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Limits;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every object of one simulation. It checks sizes alone: what may be written is for the registry to say. */
public final class ObjectStore {
    /** The resourceVersion of the objects that every cluster starts with. */
    public static final long PRESET_REVISION = 1;

    /** etcd's default for one request. */
    public static final long MAX_OBJECT_BYTES = 3L << 19;

    private static final long COMPACTION_PERIOD_MILLIS = 30_000;
    private static final long HEARTBEAT_HISTORY_MILLIS = 30_000;
    /** A kind keeps its shelf after its definition has gone, to answer old watches. */
    private static final int MAX_KINDS = 10_000;

    /** Components keep what they do not change, but for lists that they build anew. */
    private static final long SMALL_OBJECT_BYTES = 16 << 10;

    private static final int RECENT_SHELVES = 128;

    /** How much a simulation may store, presets aside. */
    public record Quota(long maxObjects, long maxBytes) {
        public static final Quota DEFAULT = new Quota(500_000, Limits.DEFAULT_QUOTA_BYTES);
    }

    /** A tenant's quota is no part of what makes two labs equal. */
    private static final class Allowance {
        Quota quota = Quota.DEFAULT;
    }

    private record Saved(long revision, long compactedAtMillis, SortedMap<String, Shelf.Saved> shelves) {}

    /** The declared state. It is saved as what the store holds at that moment. */
    private static final class State {
        private Supplier<Saved> contents;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        State(Saved saved) {
            contents = () -> saved;
        }

        @JsonValue
        Saved saved() {
            return contents.get();
        }
    }

    private record Recent(Kind<?> kind, Shelf shelf) {}

    /** One write asks for a dozen shelves, and this finds them in a fraction of the time that the map takes. */
    private final @Nullable Recent[] recent = new Recent[RECENT_SHELVES];

    private final Kernel kernel;
    private final Function<String, List<JsonObject>> presets;
    private final Map<String, Shelf> shelves = new LinkedHashMap<>();
    private final Map<Kind<?>, List<Consumer<Change>>> listeners = new LinkedHashMap<>();
    private final List<Consumer<Change>> listenersToAll = new ArrayList<>();
    private long revision;
    private long compactedAtMillis;
    private final Allowance allowance;
    private final Histories histories;
    private long objects;
    private long bytes;

    /** @param presets the objects of a resource that every cluster starts with, which no snapshot holds */
    public ObjectStore(Kernel kernel, Function<String, List<JsonObject>> presets) {
        this.kernel = kernel;
        this.presets = presets;
        State state =
                kernel.state("store", State.class, () -> new State(new Saved(PRESET_REVISION, 0, new TreeMap<>())));
        Saved saved = state.saved();
        state.contents = this::save;
        revision = saved.revision();
        compactedAtMillis = saved.compactedAtMillis();
        allowance = kernel.stateOutsideDigest("store-quota", Allowance.class, Allowance::new);
        kernel.followQuota(() -> allowance.quota.maxBytes());
        saved.shelves()
                .forEach((resource, shelf) ->
                        shelves.put(resource, new Shelf(shelf, () -> presets.apply(resource), this::countRestored)));
        histories = new Histories(kernel, shelves);
    }

    private void countRestored(long objectBytes) {
        objects++;
        bytes += objectBytes;
        kernel.noteRestored(objectBytes);
    }

    public long revision() {
        return revision;
    }

    public Shelf shelf(Kind<?> kind) {
        int place = kind.hashCode() & (RECENT_SHELVES - 1);
        Recent known = recent[place];
        if (known == null || !known.kind().equals(kind)) {
            known = new Recent(
                    kind,
                    shelves.computeIfAbsent(kind.resource(), resource -> new Shelf(() -> presets.apply(resource))));
            recent[place] = known;
        }
        return known.shelf();
    }

    /** The objects of any kind that name this owner, by resource and then by key. */
    public List<Resource> dependentsOf(String ownerUid) {
        SortedMap<String, List<Resource>> byResource = new TreeMap<>();
        shelves.forEach((resource, shelf) -> {
            List<Resource> dependents = shelf.lookUp(Index.OWNER_UID, ownerUid, Resource::new);
            if (!dependents.isEmpty()) {
                byResource.put(resource, dependents);
            }
        });
        return ImmutableList.copyOf(Iterables.concat(byResource.values()));
    }

    public void setQuota(Quota newQuota) {
        allowance.quota = newQuota;
    }

    /** The least quota that what is stored would fit. */
    public Quota used() {
        return new Quota(objects, bytes);
    }

    public Quota quota() {
        return allowance.quota;
    }

    public void onChange(Kind<?> kind, Consumer<Change> listener) {
        listeners.computeIfAbsent(kind, unused -> new ArrayList<>()).add(listener);
    }

    public void onAnyChange(Consumer<Change> listener) {
        listenersToAll.add(listener);
    }

    /**
     * Stores an object at the next revision, and returns it as stored.
     *
     * @param byComponent whether it is the cluster's own write, in which an existing object may grow past the quota,
     *     as a status must. One without a status, such as Endpoints, may take the lab at most an eighth past it.
     */
    public JsonObject put(Kind<?> kind, ObjectKey key, JsonObject object, String writer, boolean byComponent) {
        Shelf shelf = shelf(kind);
        JsonObject before = shelf.get(key);
        ObjectSize oldSize = shelf.sizeAt(key);
        boolean mayRepeat = !byComponent || oldSize.jsonBytes() > SMALL_OBJECT_BYTES;
        JsonObject sharing =
                before != null && mayRepeat ? SharedParts.of(object, before).asObject() : object;
        JsonObject after = atRevision(sharing, revision + 1);
        long oldBytes = before == null || oldSize == ObjectSize.NONE ? 0 : oldSize.countedFor(before);
        ObjectSize replaced = before == null ? ObjectSize.NONE : ObjectSize.notIn(before, after);
        ObjectSize size = before == null || oldBytes == 0
                ? ObjectSize.of(after)
                : oldSize.replacing(replaced, ObjectSize.notIn(after, before));
        long moreBytes = size.countedFor(after) - oldBytes;
        if (before == null || (size.jsonBytes() > oldSize.jsonBytes() && !byComponent)) {
            requireFit(kind, key, before == null, size);
        }
        if (before == null || (moreBytes > 0 && !byComponent)) {
            requireBytes(kind, key, moreBytes);
        } else if (moreBytes > 0 && !after.has("status")) {
            requireBytes(kind, key, moreBytes - quota().maxBytes() / 8);
        }
        objects += oldBytes == 0 ? 1 : 0;
        bytes += moreBytes;
        shelf.write(key, after, size);
        publish(kind, key, new Revision(++revision, kernel.now(), before, after, replaced.counted()), writer);
        return after;
    }

    /** Removes an object that exists, and returns it with the revision of its removal. */
    public JsonObject remove(Kind<?> kind, ObjectKey key, String writer) {
        Shelf shelf = shelf(kind);
        JsonObject before = requireNonNull(shelf.get(key));
        ObjectSize size = shelf.sizeAt(key);
        long oldBytes = size == ObjectSize.NONE ? 0 : size.countedFor(before);
        objects -= oldBytes == 0 ? 0 : 1;
        bytes -= oldBytes;
        shelf.write(key, null, ObjectSize.NONE);
        publish(kind, key, new Revision(++revision, kernel.now(), before, null, size.counted()), writer);
        return atRevision(before, revision);
    }

    public static JsonObject atRevision(JsonObject object, long number) {
        return object.with("metadata", object.object("metadata").with("resourceVersion", Long.toString(number)));
    }

    private void requireFit(Kind<?> kind, ObjectKey key, boolean isNew, ObjectSize size) {
        if (size.jsonBytes() > MAX_OBJECT_BYTES) {
            throw ApiException.of(500, "", "etcdserver: request is too large", null);
        } else if (isNew && objects >= quota().maxObjects()) {
            throw ApiException.forbidden(
                    kind, key.name(), "this simulation's quota of " + quota().maxObjects() + " objects is used up");
        } else if (!shelf(kind).wasEverWritten()
                && shelves.values().stream().filter(Shelf::wasEverWritten).count() >= MAX_KINDS) {
            throw ApiException.forbidden(
                    kind, key.name(), "this simulation has held its limit of " + MAX_KINDS + " kinds");
        }
    }

    private void requireBytes(Kind<?> kind, ObjectKey key, long moreBytes) {
        if (bytes + moreBytes > quota().maxBytes()) {
            throw ApiException.forbidden(
                    kind, key.name(), "this simulation's quota of " + quota().maxBytes() + " stored bytes is used up");
        }
    }

    private void publish(Kind<?> kind, ObjectKey key, Revision write, String writer) {
        histories.add(shelf(kind).history(), write);
        compactIfDue();
        Change change = new Change(kind, key, write.number(), write.before(), write.after(), writer);
        tell(listeners.getOrDefault(kind, List.of()), change);
        tell(listenersToAll, change);
    }

    private static void tell(List<Consumer<Change>> audience, Change change) {
        for (int index = 0; index < audience.size(); index++) {
            audience.get(index).accept(change);
        }
    }

    /** Writes drive this rather than a timer: where nothing is written, history does not grow. */
    private void compactIfDue() {
        long now = kernel.now();
        if (now - compactedAtMillis < COMPACTION_PERIOD_MILLIS) {
            return;
        }
        compactedAtMillis = now;
        shelves.forEach((resource, shelf) -> histories.dropOlderThan(
                shelf.history(),
                now - (resource.equals(Kinds.LEASE.resource()) ? HEARTBEAT_HISTORY_MILLIS : History.MAX_AGE_MILLIS)));
    }

    private Saved save() {
        SortedMap<String, Shelf.Saved> written = new TreeMap<>();
        shelves.forEach((resource, shelf) -> {
            if (shelf.wasEverWritten()) {
                written.put(resource, shelf.save());
            }
        });
        return new Saved(revision, compactedAtMillis, written);
    }
}
