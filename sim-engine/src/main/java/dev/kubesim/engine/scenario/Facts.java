package dev.kubesim.engine.scenario;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.insight.RunningContainers;
import dev.kubesim.engine.model.JsonObject;
import java.util.function.Supplier;

/**
 * What a check's expression can read.
 *
 * @param health by Service
 * @param traffic by client
 */
public record Facts(
        StoreReader store,
        Supplier<JsonObject> health,
        Supplier<JsonObject> traffic,
        RunningContainers containers,
        StudentFiles files,
        Stage stage) {}
