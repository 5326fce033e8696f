package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.JsonObject;
import org.jspecify.annotations.Nullable;

/** Something that happened, and the step in which it did. */
public record SimulationEvent(
        long step,
        long timeMillis,
        EventType type,
        @Nullable ObjectRef object,
        String message,
        JsonObject data) {}
