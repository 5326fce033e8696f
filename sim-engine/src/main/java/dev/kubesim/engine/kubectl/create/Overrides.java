package dev.kubesim.engine.kubectl.create;

import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code --overrides}: a patch to the object that run or expose has built. */
final class Overrides {
    private static final Flag PATCH = Flag.text("overrides", "JSON to merge into the object before it is created.");
    private static final Flag TYPE = Flag.text("override-type", "How --overrides is applied: merge, strategic or json.")
            .byDefault("merge");
    static final List<Flag> FLAGS = List.of(PATCH, TYPE);

    private Overrides() {}

    static JsonObject apply(Invocation invocation, JsonObject object) {
        if (invocation.text(PATCH).isEmpty()) {
            return object;
        }
        PatchType type = PatchType.named(invocation.text(TYPE))
                .orElseThrow(() -> new BadInputException("invalid override type: " + invocation.text(TYPE)));
        Json patch;
        try {
            patch = JsonText.parse(invocation.text(PATCH));
        } catch (BadInputException e) {
            throw new BadInputException("Invalid JSON Patch", e);
        }
        return type.apply(object, patch, invocation.context())
                .with("apiVersion", object.get("apiVersion"))
                .with("kind", object.get("kind"));
    }
}
