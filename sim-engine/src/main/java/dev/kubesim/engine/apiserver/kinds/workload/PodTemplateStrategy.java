package dev.kubesim.engine.apiserver.kinds.workload;

import dev.kubesim.engine.apiserver.kinds.pod.DisabledFields;
import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.kinds.pod.PodSpecRules;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.model.JsonObject;

/** The rules of a PodTemplate. */
public final class PodTemplateStrategy extends KindRules {
    public PodTemplateStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject object) {
        return object.update("template", PodDefaults::template);
    }

    @Override
    public JsonObject prepare(JsonObject object, Write write) {
        return object.update("template", DisabledFields::dropFromTemplate);
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    public boolean raisesGeneration(JsonObject old, JsonObject updated) {
        return !old.get("template").equals(updated.get("template"));
    }

    @Override
    protected void check(Field root, Write write) {
        PodSpecRules.template(root.at("template"));
    }

    @Override
    protected void warn(Field root, Write write) {
        if (write.old() == null
                || !write.old().get("template").equals(root.at("template").value())) {
            PodWarnings.template(root.at("template"), write.warnings());
        }
    }
}
