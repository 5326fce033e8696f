package dev.kubesim.engine.model;

import java.util.List;

/** A container of a Pod's spec: ordinary, init or ephemeral. */
public record Container(JsonObject json) implements View {
    public String name() {
        return json.string("name");
    }

    public String image() {
        return json.string("image");
    }

    public JsonObject requests() {
        return json.object("resources").object("requests");
    }

    public JsonObject limits() {
        return json.object("resources").object("limits");
    }

    public List<JsonObject> ports() {
        return json.objects("ports");
    }

    /** Among init containers, one that keeps running beside the others. */
    public boolean isSidecar() {
        return json.string("restartPolicy").equals("Always");
    }
}
