package dev.kubesim.engine.apiserver.registry;

import dev.kubesim.engine.model.JsonObject;

/** Translates between a served version of a resource and the one that is stored. It invents no field. */
interface Conversion {
    Conversion NONE = new Conversion() {
        @Override
        public JsonObject toStored(JsonObject served) {
            return served;
        }

        @Override
        public JsonObject fromStored(JsonObject stored) {
            return stored;
        }
    };

    JsonObject toStored(JsonObject served);

    JsonObject fromStored(JsonObject stored);
}
