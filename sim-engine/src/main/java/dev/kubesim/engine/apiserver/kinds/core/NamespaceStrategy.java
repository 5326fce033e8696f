package dev.kubesim.engine.apiserver.kinds.core;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;

/** The rules of a Namespace. */
public final class NamespaceStrategy extends KindRules {
    private static final String FINALIZER = "kubernetes";

    public NamespaceStrategy() {
        super(Format.DNS_LABEL);
    }

    @Override
    public JsonObject defaults(JsonObject namespace) {
        return withNameLabel(namespace).update("status", status -> Defaults.text(status, "phase", "Active"));
    }

    /** Only the "finalize" subresource changes the finalizers of the spec. */
    @Override
    public JsonObject prepare(JsonObject namespace, Write write) {
        JsonObject old = write.old();
        if (old == null) {
            return withNameLabel(namespace)
                    .with("status", JsonObject.of("phase", "Active"))
                    .update(
                            "spec",
                            spec -> spec.strings("finalizers").contains(FINALIZER)
                                    ? spec
                                    : spec.with(
                                            "finalizers",
                                            spec.array("finalizers").plus(FINALIZER)));
        }
        return write.subresource().equals("finalize")
                ? namespace.with("status", old.object("status"))
                : namespace.with("spec", old.object("spec"));
    }

    @Override
    protected void check(Field root, Write write) {
        Field finalizers = root.at("spec").at("finalizers");
        for (String name : finalizers.texts()) {
            finalizers.holding(name).check(Format.QUALIFIED_NAME);
            Metadata.qualifiedFinalizer(finalizers.holding(name));
        }
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        Field phase = root.at("status").at("phase", "Phase");
        boolean terminating = new Resource(root.object()).isTerminating();
        if (!phase.is(terminating ? "Terminating" : "Active")) {
            phase.invalid(
                    terminating
                            ? "may only be 'Terminating' if `deletionTimestamp` is not empty"
                            : "may only be 'Active' if `deletionTimestamp` is empty");
        }
    }

    private static JsonObject withNameLabel(JsonObject namespace) {
        String name = new Resource(namespace).name();
        return name.isEmpty()
                ? namespace
                : namespace.update(
                        "metadata",
                        metadata ->
                                metadata.update("labels", labels -> labels.with("kubernetes.io/metadata.name", name)));
    }
}
