package dev.kubesim.engine.model.cel;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Work;

/** The environment of the expressions with which device classes and claims select devices. */
public final class DeviceSelectors {
    public static final String VARIABLE = "device";

    private static final JsonObject FIELDS = JsonObject.of("driver", JsonObject.of("type", "string"))
            .with("attributes", mapOf(mapOf(JsonObject.EMPTY)))
            .with("capacity", mapOf(mapOf(JsonObject.of("type", "quantity"))));
    private static final CelEnvironment PLAIN = withFields(FIELDS);
    private static final CelEnvironment WITH_SHARING =
            withFields(FIELDS.with("allowMultipleAllocations", JsonObject.of("type", "boolean")));

    private DeviceSelectors() {}

    /** {@code device.allowMultipleAllocations} exists only where devices can be shared. */
    public static CelProgram compile(String expression, boolean sharing, Work work) {
        return (sharing ? WITH_SHARING : PLAIN).compile(expression, work);
    }

    /** A selector that has been stored. */
    public static CelProgram recall(String expression, Work work) {
        return WITH_SHARING.recall(expression, work);
    }

    private static JsonObject mapOf(JsonObject values) {
        return JsonObject.of("type", "object", "additionalProperties", values);
    }

    private static CelEnvironment withFields(JsonObject fields) {
        return CelEnvironment.of().with(VARIABLE, JsonObject.of("type", "object", "properties", fields));
    }
}
