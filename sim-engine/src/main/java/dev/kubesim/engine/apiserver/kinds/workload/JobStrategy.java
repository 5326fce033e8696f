package dev.kubesim.engine.apiserver.kinds.workload;

import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.kinds.pod.PodWarnings;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rules of a Job. */
public final class JobStrategy extends WorkloadRules {
    private static final String CONTROLLER_UID = "batch.kubernetes.io/controller-uid";

    public JobStrategy() {
        super(Format.DNS_SUBDOMAIN, JsonObject.EMPTY);
    }

    @Override
    public JsonObject defaults(JsonObject job) {
        return withTemplateLabels(job).update("spec", given -> {
            JsonObject spec =
                    given.has("completions") || given.has("parallelism") ? given : given.with("completions", 1);
            return spec.withDefault("parallelism", 1)
                    .withDefault("backoffLimit", spec.has("backoffLimitPerIndex") ? Integer.MAX_VALUE : 6)
                    .withDefault("completionMode", "NonIndexed")
                    .withDefault("suspend", false)
                    .withDefault("manualSelector", false)
                    .withDefault(
                            "podReplacementPolicy", spec.has("podFailurePolicy") ? "Failed" : "TerminatingOrFailed")
                    .updateIfPresent("podFailurePolicy", JobStrategy::failurePolicyDefaults)
                    .update("template", PodDefaults::template);
        });
    }

    static JsonObject failurePolicyDefaults(JsonObject policy) {
        return policy.updateEach(
                "rules",
                rule -> rule.updateEach("onPodConditions", pattern -> Defaults.text(pattern, "status", "True")));
    }

    /** An object with no labels of its own takes those of its template. */
    static JsonObject withTemplateLabels(JsonObject object) {
        return object.at("metadata", "labels").isEmpty()
                ? object.update(
                        "metadata",
                        metadata ->
                                metadata.withUnlessEmpty("labels", object.at("spec", "template", "metadata", "labels")))
                : object;
    }

    @Override
    public JsonObject prepare(JsonObject given, Write write) {
        JsonObject job = super.prepare(given, write);
        if (write.old() != null || job.object("spec").bool("manualSelector")) {
            return job;
        }
        JsonObject generated = generatedLabels(new Resource(job));
        JsonObject labelled = job.update(
                "spec",
                spec -> spec.update(
                                "template",
                                template -> template.update(
                                        "metadata", metadata -> metadata.update("labels", generated::withAll)))
                        .update(
                                "selector",
                                selector -> selector.update(
                                        "matchLabels",
                                        labels -> labels.withDefault(CONTROLLER_UID, generated.get(CONTROLLER_UID)))));
        // Labels taken from the template are the template's own map upstream, so they gain the generated ones too.
        // A Job with none gets them only once it is stored, so a name too long for a label is not reported twice.
        JsonObject labels = job.at("metadata", "labels");
        boolean shared = labels.equals(job.at("spec", "template", "metadata", "labels"));
        return shared && (!labels.isEmpty() || Format.LABEL_VALUE.accepts(generated.string("job-name")))
                ? withTemplateLabels(labelled.update("metadata", metadata -> metadata.without("labels")))
                : labelled;
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        Field selector = spec.at("selector");
        if (!spec.at("manualSelector").isTrue()
                && (write.old() == null || write.old().object("spec").bool("manualSelector"))) {
            generatedSelector(root);
        }
        JobSpecRules.check(spec);
        if (selector.requireSet("")) {
            Selectors.label(selector);
        }
        if (Selectors.isValid(selector)) {
            selectsTemplate(LabelSelector.from(selector.value()), spec.at("template"));
        }
        Field name = root.at("metadata").at("name");
        String lastHostname = name.text() + "-" + (spec.at("completions").number() - 1);
        if (write.old() == null
                && spec.at("completionMode").is("Indexed")
                && spec.at("completions").number() > 0
                && !Format.DNS_LABEL.accepts(lastHostname)) {
            name.invalid("will not able to create pod with invalid DNS label: " + lastHostname);
        }
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        Field spec = root.at("spec");
        JsonObject oldSpec = old.object("spec");
        Field completions = spec.at("completions");
        if (!spec.at("completionMode").is("Indexed")) {
            completions.immutable(oldSpec.get("completions"));
        } else if (completions.isSet()
                && !completions.value().equals(oldSpec.get("completions"))
                && completions.number() != spec.at("parallelism").number()) {
            completions.invalid("can only be modified in tandem with spec.parallelism");
        }
        selectorUnchanged(spec, old);
        boolean neverStarted = oldSpec.bool("suspend") && !old.object("status").has("startTime");
        UnaryOperator<JsonObject> fixedPart = neverStarted ? JobStrategy::withoutScheduling : UnaryOperator.identity();
        if (!fixedPart.apply(spec.at("template").object()).equals(fixedPart.apply(oldSpec.object("template")))) {
            spec.at("template").invalidStructure("core.v1.PodTemplateSpec", "field is immutable");
        }
        spec.at("completionMode").immutable(oldSpec.get("completionMode"));
        spec.at("podFailurePolicy").immutable(oldSpec.get("podFailurePolicy"), "batch.v1.PodFailurePolicy");
        spec.at("backoffLimitPerIndex").immutable(oldSpec.get("backoffLimitPerIndex"));
        spec.at("managedBy").immutable(oldSpec.get("managedBy"));
        spec.at("successPolicy").immutable(oldSpec.get("successPolicy"), "batch.v1.SuccessPolicy");
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        counts(root.at("status"), "active", "succeeded", "failed", "ready", "terminating");
    }

    @Override
    protected void warn(Field root, Write write) {
        PodWarnings.hostnameFrom(root, "this is used in Pod names and hostnames", write);
        if (specChanged(root, write)) {
            warnOfSpec(root.at("spec"), write);
        }
    }

    /** Of a Job, or of a CronJob's template. */
    static void warnOfSpec(Field spec, Write write) {
        if (spec.at("completionMode").is("Indexed")
                && spec.at("completions").number() > 100_000
                && spec.at("parallelism").number() > 10_000) {
            write.warnings()
                    .accept(
                            spec.path()
                                    + ": In Indexed Jobs with a number of completions higher than 10^5 and a parallelism higher than 10^4,"
                                    + " Kubernetes might not be able to track completedIndexes when a big number of indexes fail");
        }
        PodWarnings.template(spec.at("template"), write.warnings());
    }

    /** Until a suspended Job first starts, a queueing system may still decide where its Pods go. */
    private static JsonObject withoutScheduling(JsonObject template) {
        return template.update(
                        "metadata", metadata -> metadata.without("labels").without("annotations"))
                .update(
                        "spec",
                        spec -> spec.without("nodeSelector")
                                .without("tolerations")
                                .without("schedulingGates")
                                .update("affinity", affinity -> affinity.without("nodeAffinity")));
    }

    private static JsonObject generatedLabels(Resource job) {
        return JsonObject.of(
                "controller-uid",
                job.uid(),
                "job-name",
                job.name(),
                CONTROLLER_UID,
                job.uid(),
                "batch.kubernetes.io/job-name",
                job.name());
    }

    private static void generatedSelector(Field root) {
        JsonObject expected = generatedLabels(new Resource(root.object()));
        Field labels = root.at("spec").at("template").at("metadata").at("labels");
        for (String key : List.of("controller-uid", "job-name", CONTROLLER_UID, "batch.kubernetes.io/job-name")) {
            if (labels.entry(key).requireSet("must be '" + expected.string(key) + "'")
                    && !labels.entry(key).is(expected.string(key))) {
                labels.entry(key).invalid(labels.value(), "must be '" + expected.string(key) + "'");
            }
        }
        Field selector = root.at("spec").at("selector");
        if (Selectors.isValid(selector) && !LabelSelector.from(selector.value()).matches(expected)) {
            selector.invalidAs(Shown.selector(selector), "`selector` not auto-generated");
        }
    }
}
