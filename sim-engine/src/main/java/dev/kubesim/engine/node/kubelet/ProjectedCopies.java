package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Share;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Texts;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Keeps the files of all projected volumes within their share. A Pod keeps its copy when the ConfigMap changes or goes,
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

    private final Fleet fleet;
    private final Map<Json, Held> held = new LinkedHashMap<>();
    private long bytes;

    /** Many labs are loaded only to be looked at, so nothing is counted until something changes. */
    private boolean isCounted;

    ProjectedCopies(Fleet fleet) {
        this.fleet = fleet;
    }

    /** A Pod's or a container's volumes by name, with this one in place of the one of that name. */
    JsonObject with(JsonObject volumes, String name, JsonObject files) throws Blocked {
        countOnce();
        long before = bytes;
        JsonObject kept = hold(files);
        Json replaced = volumes.find(name);
        if (replaced != null) {
            release(replaced.asObject());
        }
        long share = fleet.kernel.share(Share.PROJECTIONS);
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

    /** Gives them all up, and returns none. */
    JsonObject without(JsonObject volumes) {
        if (isCounted) {
            volumes.forEach((name, files) -> release(files.asObject()));
        }
        return JsonObject.EMPTY;
    }

    /** Whether the running count is what counting again gives. */
    boolean isExact() {
        ProjectedCopies again = new ProjectedCopies(fleet);
        again.countOnce();
        return !isCounted || again.bytes == bytes;
    }

    private void countOnce() {
        if (!isCounted) {
            isCounted = true;
            for (PodWorker worker : fleet.workers()) {
                worker.projections.forEach((name, files) -> hold(files.asObject()));
                worker.containers.forEach(
                        container -> container.frozenProjections.forEach((name, files) -> hold(files.asObject())));
            }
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
