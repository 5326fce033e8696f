package dev.kubesim.engine.apiserver.kinds.workload;

import dev.kubesim.engine.apiserver.kinds.pod.DisabledFields;
import dev.kubesim.engine.apiserver.kinds.pod.PodSpecRules;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import java.util.List;

/** What the workloads have in common: a generation, a template, a selector and counts in the status. */
abstract class WorkloadRules extends KindRules {
    private final JsonObject initialStatus;

    WorkloadRules(Format nameFormat, JsonObject initialStatus) {
        super(nameFormat);
        this.initialStatus = initialStatus;
    }

    @Override
    public final boolean hasGeneration() {
        return true;
    }

    @Override
    public JsonObject prepare(JsonObject object, Write write) {
        JsonObject kept =
                object.update("spec", spec -> spec.updateIfPresent("template", DisabledFields::dropFromTemplate));
        return write.old() == null ? kept.with("status", initialStatus) : kept;
    }

    @Override
    protected void warn(Field root, Write write) {
        if (specChanged(root, write)) {
            PodWarnings.template(root.at("spec").at("template"), write.warnings());
        }
    }

    static boolean specChanged(Field root, Write write) {
        return write.old() == null
                || !write.old().get("spec").equals(root.at("spec").value());
    }

    /** Returns whether the selector can be used. */
    static boolean selector(Field selector, String kindInMessage) {
        if (selector.requireSet("")) {
            Selectors.label(selector);
            if (Selectors.isEmpty(selector)) {
                selector.invalidAs(Shown.selector(selector), "empty selector is invalid for " + kindInMessage);
            }
        }
        return Selectors.isValid(selector);
    }

    static void selectsTemplate(LabelSelector selector, Field template) {
        Field labels = template.at("metadata").at("labels");
        if (!selector.matches(labels.object())) {
            labels.invalid(labels.value(), "`selector` does not match template `labels`");
        }
    }

    /** Scaling leaves the template as it was, and so valid. */
    static void template(Field template, Write write) {
        if (write.old() == null || !write.old().object("spec").get("template").equals(template.value())) {
            PodSpecRules.template(template);
        }
    }

    /** For Pods that are meant to run for ever. */
    static void keepsRunning(Field template, String kindInMessage) {
        template.at("spec").at("restartPolicy").oneOf(List.of("Always"));
        template.at("spec")
                .at("activeDeadlineSeconds")
                .forbid("activeDeadlineSeconds in " + kindInMessage + " is not Supported");
    }

    static void selectorUnchanged(Field spec, JsonObject old) {
        Field selector = spec.at("selector");
        if (!selector.value().equals(old.object("spec").get("selector"))) {
            selector.invalidAs(Shown.selector(selector), "field is immutable");
        }
    }

    static void counts(Field status, String... keys) {
        for (String key : keys) {
            status.at(key).nonNegative();
        }
    }

    /** Counts of some of the replicas, each of which the total bounds. */
    static void subsets(Field status, String... keys) {
        for (String key : keys) {
            status.at(key)
                    .between(Long.MIN_VALUE, status.at("replicas").number(), "cannot be greater than status.replicas");
        }
        status.at("availableReplicas")
                .between(Long.MIN_VALUE, status.at("readyReplicas").number(), "cannot be greater than readyReplicas");
    }
}
