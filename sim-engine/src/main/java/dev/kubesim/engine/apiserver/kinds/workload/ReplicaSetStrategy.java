package dev.kubesim.engine.apiserver.kinds.workload;

import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;

/** The rules of a ReplicaSet. */
public final class ReplicaSetStrategy extends WorkloadRules {
    public ReplicaSetStrategy() {
        super(Format.DNS_SUBDOMAIN, JsonObject.of("replicas", 0));
    }

    @Override
    public JsonObject defaults(JsonObject replicaSet) {
        return replicaSet.update(
                "spec", spec -> spec.withDefault("replicas", 1).update("template", PodDefaults::template));
    }

    @Override
    protected void check(Field root, Write write) {
        counts(root.at("spec"), "replicas", "minReadySeconds");
        selectorAndTemplate(root.at("spec"), write);
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        selectorUnchanged(root.at("spec"), old);
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        replicaCounts(root.at("status"));
    }

    @Override
    protected void warn(Field root, Write write) {
        PodWarnings.hostnameFrom(root, "this is used in Pod names and hostnames", write);
        super.warn(root, write);
    }

    static void replicaCounts(Field status) {
        counts(status, "replicas", "fullyLabeledReplicas", "readyReplicas", "availableReplicas", "observedGeneration");
        subsets(status, "fullyLabeledReplicas", "readyReplicas", "availableReplicas");
    }

    /** Kubernetes says "deployment" and "ReplicaSet" in these messages for both kinds. */
    static void selectorAndTemplate(Field spec, Write write) {
        Field selector = spec.at("selector");
        if (!selector(selector, "deployment")) {
            selector.invalidAs(Shown.selector(selector), "invalid label selector");
            return;
        }
        selectsTemplate(LabelSelector.from(selector.value()), spec.at("template"));
        template(spec.at("template"), write);
        keepsRunning(spec.at("template"), "ReplicaSet");
    }
}
