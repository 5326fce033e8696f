package dev.kubesim.engine.kubectl.change;

import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;

/** {@code kubectl annotate}. */
public final class Annotate extends MetadataVerb {
    public Annotate() {
        super("annotate", "annotation", "deployment web kubernetes.io/change-cause='to 1.28'", "pod web note-");
    }

    @Override
    void checkValue(String key, String value) {
        // An annotation may hold any text.
    }

    @Override
    String refusal(List<String> clashes) {
        return "--overwrite is false but found the following declared annotation(s): " + String.join("; ", clashes);
    }

    @Override
    String operation(Invocation invocation, JsonObject before, JsonObject after, List<String> removals) {
        return "annotated";
    }
}
