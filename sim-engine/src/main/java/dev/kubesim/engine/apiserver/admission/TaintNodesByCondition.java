package dev.kubesim.engine.apiserver.admission;

import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Taint;

/** A new Node takes no Pods until the node controller has seen that it is ready. */
final class TaintNodesByCondition implements AdmissionPlugin {
    private static final Taint NOT_READY = Taint.of(Taint.NOT_READY, "NoSchedule");

    @Override
    public boolean handles(Write write) {
        return Writes.creates(Kinds.NODE, write);
    }

    @Override
    public JsonObject mutate(JsonObject node, Write write) {
        return new Node(node).hasTaint(NOT_READY)
                ? node
                : node.update(
                        "spec", spec -> spec.with("taints", spec.array("taints").plus(NOT_READY)));
    }
}
