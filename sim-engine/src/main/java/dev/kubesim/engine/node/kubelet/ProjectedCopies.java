package dev.kubesim.engine.node.kubelet;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Sets;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Share;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Texts;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the files of all projected volumes, as {@link Projection} makes them, within their share. A Pod keeps its copy when the ConfigMap changes or goes,
 * so the quota of objects does not bound them. Equal volumes, and equal contents, are held and counted once.
 */
final class ProjectedCopies {
    private static final int BYTES_PER_FILE = 64;

    private static final class Held {
        final Json value;
        int holders;

        Held(Json value) {
            this.value = value;
        }
    }

    /**
     * Each tree has volumes by name.
     *
     * @param current by the Pod's UID
     * @param frozen by the Pod's UID and the container's name: those that it mounts by subPath, as they were when it started
     */
    private record State(
            SortedMap<String, JsonObject> current, SortedMap<String, SortedMap<String, JsonObject>> frozen) {}

    private final Kernel kernel;
    private final State state;
    private final Map<Json, Held> held = new LinkedHashMap<>();
    private long bytes;

    /** Many labs are loaded only to be looked at, so nothing is counted until something changes. */
    private boolean isCounted;

    ProjectedCopies(Kernel kernel) {
        this(
                kernel,
                kernel.state("kubelet-projections", State.class, () -> new State(new TreeMap<>(), new TreeMap<>())));
    }

    private ProjectedCopies(Kernel kernel, State state) {
        this.kernel = kernel;
        this.state = state;
    }

    /** A Pod's volumes by name. */
    JsonObject current(String podUid) {
        return state.current().getOrDefault(podUid, JsonObject.EMPTY);
    }

    JsonObject frozen(String podUid, String container) {
        return state.frozen().getOrDefault(podUid, ImmutableSortedMap.of()).getOrDefault(container, JsonObject.EMPTY);
    }

    /** Says whether the files differ from those that the volume had. */
    boolean put(String podUid, String volume, JsonObject files) throws Blocked {
        JsonObject before = current(podUid);
        JsonObject after = with(before, volume, files);
        state.current().put(podUid, after);
        return !before.equals(after);
    }

    /** Keeps a volume's files for one container as they are now. */
    void freeze(String podUid, String container, String volume) throws Blocked {
        JsonObject volumes =
                with(frozen(podUid, container), volume, current(podUid).object(volume));
        state.frozen().computeIfAbsent(podUid, uid -> new TreeMap<>()).put(container, volumes);
    }

    void dropFrozen(String podUid, String container) {
        SortedMap<String, JsonObject> containers = state.frozen().get(podUid);
        if (containers != null) {
            releaseAll(containers.remove(container));
        }
    }

    /** Gives up all that is kept for a Pod. */
    void drop(String podUid) {
        releaseAll(state.current().remove(podUid));
        Optional.ofNullable(state.frozen().remove(podUid))
                .ifPresent(containers -> containers.values().forEach(this::releaseAll));
    }

    Set<String> podUids() {
        return Sets.union(state.current().keySet(), state.frozen().keySet());
    }

    /** The volumes, with this one in place of the one of that name. */
    private JsonObject with(JsonObject volumes, String name, JsonObject files) throws Blocked {
        countOnce();
        long before = bytes;
        JsonObject kept = hold(files);
        Json replaced = volumes.find(name);
        if (replaced != null) {
            release(replaced.asObject());
        }
        long share = kernel.share(Share.PROJECTIONS);
        if (bytes > Math.max(before, share)) {
            if (replaced != null) {
                hold(replaced.asObject());
            }
            release(kept);
            throw Blocked.mount("kubesim: a lab's Pods mount at most " + (share >> 20)
                    + " MiB of different ConfigMaps, Secrets and tokens");
        }
        return volumes.with(name, kept);
    }

    private void releaseAll(@Nullable JsonObject volumes) {
        if (volumes != null && isCounted) {
            volumes.forEach((name, files) -> release(files.asObject()));
        }
    }

    /** Whether the running count is what counting again gives. */
    boolean isExact() {
        ProjectedCopies again = new ProjectedCopies(kernel, state);
        again.countOnce();
        return !isCounted || again.bytes == bytes;
    }

    private void countOnce() {
        if (!isCounted) {
            isCounted = true;
            Stream.concat(Stream.of(state.current()), state.frozen().values().stream())
                    .flatMap(holders -> holders.values().stream())
                    .forEach(volumes -> volumes.forEach((name, files) -> hold(files.asObject())));
        }
    }

    private JsonObject hold(JsonObject files) {
        Held volume = held.get(files);
        if (volume == null) {
            JsonObject.Editor shared = files.edit();
            for (int index = 0; index < files.size(); index++) {
                JsonArray file = files.valueAt(index).asArray();
                Held content = held.computeIfAbsent(file.get(1), Held::new);
                bytes += weigh(files.keyAt(index), content.holders++ == 0 ? content.value.asText() : "");
                shared.set(index, JsonArray.of(file.get(0), content.value, file.get(2)));
            }
            volume = new Held(shared.finish());
            held.put(volume.value, volume);
        }
        volume.holders++;
        return volume.value.asObject();
    }

    private void release(JsonObject files) {
        if (isLastHolder(files)) {
            files.forEach((path, file) -> {
                Json content = file.asArray().get(1);
                bytes -= weigh(path, isLastHolder(content) ? content.asText() : "");
            });
        }
    }

    private boolean isLastHolder(Json value) {
        return held.computeIfPresent(value, (key, known) -> --known.holders == 0 ? null : known) == null;
    }

    private static long weigh(String path, String content) {
        return BYTES_PER_FILE + path.length() + Texts.heldBytes(content);
    }
}
