package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;

/** Where one object is kept. Indexes point at the slot, so a write that changes no indexed value touches none. */
final class Slot {
    final ObjectKey key;
    JsonObject object;

    /** {@link ObjectSize#NONE} for a preset. */
    ObjectSize size;

    Slot(ObjectKey key, JsonObject object, ObjectSize size) {
        this.key = key;
        this.object = object;
        this.size = size;
    }

    boolean isPreset() {
        return size == ObjectSize.NONE;
    }
}
