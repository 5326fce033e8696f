package dev.kubesim.engine.model;

import java.util.OptionalLong;

/** One of a Pod's tolerations. */
public record Toleration(JsonObject json) implements View {
    public boolean tolerates(Taint taint) {
        String effect = json.string("effect");
        String key = json.string("key");
        return (effect.isEmpty() || effect.equals(taint.effect()))
                && (key.isEmpty() || key.equals(taint.key()))
                && (json.string("operator").equals("Exists")
                        || json.string("value").equals(taint.value()));
    }

    /** How long a NoExecute taint is borne; empty means for ever. */
    public OptionalLong seconds() {
        return json.has("tolerationSeconds")
                ? OptionalLong.of(json.longInteger("tolerationSeconds", 0))
                : OptionalLong.empty();
    }
}
