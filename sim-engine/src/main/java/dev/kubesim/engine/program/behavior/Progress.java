package dev.kubesim.engine.program.behavior;

import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;

/** How far a process has come through its {@link dev.kubesim.engine.node.image.Behavior}. */
@Stored("behavior")
final class Progress {
    String program = "";
    String behavior = "";
    Stage stage = Stage.STARTING;
    long startedAtMillis;
    long readyAtMillis;
    long stopAtMillis;

    /** The values of the behaviour's parameters. */
    JsonObject parameters = JsonObject.EMPTY;

    /** Those found in its configuration, each {@code {path, status, body}}. */
    JsonArray routes = JsonArray.EMPTY;

    enum Stage {
        STARTING,
        LISTENING,
        STOPPING
    }
}
