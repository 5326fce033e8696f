package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;

/** Where one object is kept. Indexes point at the slot, so a write that changes no indexed value touches none. */
final class Slot {
    final ObjectKey key;
    JsonObject object;
    long bytes;

    Slot(ObjectKey key, JsonObject object, long bytes) {
        this.key = key;
        this.object = object;
        this.bytes = bytes;
    }
}
