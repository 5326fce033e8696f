package dev.kubesim.engine.apiserver.kinds.workload;

import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;

/** The rules of a ReplicationController. */
public final class ReplicationControllerStrategy extends WorkloadRules {
    public ReplicationControllerStrategy() {
        super(Format.DNS_SUBDOMAIN, JsonObject.of("replicas", 0));
    }

    @Override
    public JsonObject defaults(JsonObject given) {
        JsonObject labels = given.at("spec", "template", "metadata", "labels");
        return JobStrategy.withTemplateLabels(given)
                .update(
                        "spec",
                        spec -> (spec.object("selector").isEmpty() ? spec.withUnlessEmpty("selector", labels) : spec)
                                .withDefault("replicas", 1)
                                .updateIfPresent("template", PodDefaults::template));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        Field template = spec.at("template");
        spec.at("minReadySeconds").nonNegative();
        spec.at("selector").require();
        spec.at("replicas").nonNegative();
        if (template.requireSet("")) {
            selectsTemplate(LabelSelector.fromLabels(spec.at("selector").object()), template);
            template(template, write);
            keepsRunning(template, "ReplicationController");
        }
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        ReplicaSetStrategy.replicaCounts(root.at("status"));
    }

    @Override
    protected void warn(Field root, Write write) {
        PodWarnings.hostnameFrom(root, "this is used in Pod names and hostnames", write);
        super.warn(root, write);
    }
}
