package dev.kubesim.engine.apiserver.custom;

import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;

/** A CustomResourceDefinition. */
public record Definition(JsonObject json) implements KubeObject {
    public static final Kind<Definition> KIND = Kinds.CUSTOM_RESOURCE_DEFINITION.as(Definition::new);

    /** Holds a deleted definition until its objects are gone. */
    public static final String FINALIZER = "customresourcecleanup.apiextensions.k8s.io";

    public String group() {
        return spec().string("group");
    }

    public JsonObject acceptedNames() {
        return status().object("acceptedNames");
    }

    public List<JsonObject> versions() {
        return spec().objects("versions");
    }

    public boolean isEstablished() {
        return isConditionTrue("Established");
    }

    public Kind<Resource> kindIn(String version) {
        return Kind.of(
                group() + "/" + version,
                acceptedNames().string("kind"),
                spec().object("names").string("plural"),
                spec().string("scope").equals("Namespaced"));
    }

    public JsonObject markedTerminating(long nowMillis) {
        Condition terminating = Condition.of(
                "Terminating", true, "InstanceDeletionInProgress", "CustomResource deletion is in progress");
        return json.with("status", terminating.setIn(status(), nowMillis));
    }
}
