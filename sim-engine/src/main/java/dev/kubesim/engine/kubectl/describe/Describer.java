package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.Resource;

/** Writes all of an object's description that comes before its Events. */
interface Describer {
    void describe(Resource object, Description out, Lookup lookup);

    default boolean showsEvents() {
        return true;
    }
}
