package dev.kubesim.engine.model;

/** An object that makes Pods from a template and finds them again by a selector. */
public interface Workload extends KubeObject {
    default JsonObject template() {
        return spec().object("template");
    }

    default LabelSelector selector() {
        return LabelSelector.from(spec().get("selector"));
    }

    default int minReadySeconds() {
        return spec().integer("minReadySeconds");
    }
}
