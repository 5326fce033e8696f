package dev.kubesim.engine.apiserver.kinds.storage;

import dev.kubesim.engine.apiserver.kinds.pod.ClaimSpecRules;
import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;

/** The rules of a PersistentVolumeClaim. */
public final class ClaimStrategy extends KindRules {
    private static final JsonObject PENDING = JsonObject.of("phase", "Pending");

    public ClaimStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject claim) {
        return claim.update("spec", PodDefaults::claimSpec)
                .update("status", status -> Defaults.text(status, "phase", "Pending"));
    }

    @Override
    public JsonObject prepare(JsonObject claim, Write write) {
        JsonObject prepared = claim.update("spec", ClaimStrategy::withMatchingSources);
        return write.old() == null ? prepared.with("status", PENDING) : prepared;
    }

    @Override
    protected void check(Field root, Write write) {
        ClaimSpecRules.check(root.at("spec"));
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        Field spec = root.at("spec");
        JsonObject oldSpec = old.object("spec");
        boolean bound = old.object("status").string("phase").equals("Bound");
        JsonObject remaining = withAllowedChangesUndone(spec.object(), oldSpec, bound);
        if (!remaining.equals(oldSpec)) {
            spec.forbidden(
                    "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n"
                            + Shown.difference(oldSpec, remaining, "core.v1.PersistentVolumeClaimSpec", spec.work()));
        }
        Field request = spec.at("resources").at("requests").at("storage");
        Quantity size = Quantity.from(request.value());
        if (size.compareTo(Quantity.from(oldSpec.at("resources", "requests").get("storage"))) < 0
                && size.compareTo(Quantity.from(old.at("status", "capacity").get("storage"))) <= 0) {
            request.forbidden("field can not be less than status.capacity");
        }
        spec.at("volumeMode").shownAs("volumeMode").immutable(oldSpec.get("volumeMode"));
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        root.at("status").at("capacity").entries().forEach(ResourceNames::checkAmount);
    }

    @Override
    protected void warn(Field root, Write write) {
        VolumeStrategy.warnOfClassAnnotation(root, write);
        ClaimSpecRules.warn(root.at("spec"), write.warnings());
    }

    /** The volume and the class may be set once, and a bound claim may be resized. */
    private static JsonObject withAllowedChangesUndone(JsonObject spec, JsonObject old, boolean bound) {
        JsonObject fixed = old.has("volumeName") ? spec : spec.without("volumeName");
        fixed = old.has("storageClassName") ? fixed : fixed.without("storageClassName");
        return !bound
                ? fixed
                : fixed.with(
                                "volumeAttributesClassName",
                                old.has("volumeAttributesClassName") ? old.get("volumeAttributesClassName") : null)
                        .update(
                                "resources",
                                resources -> resources.update(
                                        "requests",
                                        requests -> requests.with(
                                                "storage",
                                                old.at("resources", "requests").get("storage"))));
    }

    /** The older {@code dataSource} can name only a claim or a snapshot. Each of the two fields fills in the other. */
    private static JsonObject withMatchingSources(JsonObject spec) {
        if (spec.has("dataSourceRef")) {
            JsonObject reference = spec.object("dataSourceRef").without("namespace");
            return spec.with("dataSourceRef", reference).withDefault("dataSource", reference);
        }
        JsonObject source = spec.object("dataSource");
        String type = source.string("apiGroup") + "/" + source.string("kind");
        return type.equals("/PersistentVolumeClaim") || type.equals("snapshot.storage.k8s.io/VolumeSnapshot")
                ? spec.with("dataSourceRef", source)
                : spec.without("dataSource");
    }
}
