package dev.kubesim.engine.apiserver.kinds.workload;

import dev.kubesim.engine.apiserver.kinds.pod.ClaimSpecRules;
import dev.kubesim.engine.apiserver.kinds.pod.PodDefaults;
import dev.kubesim.engine.apiserver.kinds.pod.PodSpecRules;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Defaults;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Resource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rules of a StatefulSet. */
public final class StatefulSetStrategy extends WorkloadRules {
    private static final List<String> MUTABLE = List.of(
            "replicas",
            "ordinals",
            "template",
            "updateStrategy",
            "revisionHistoryLimit",
            "persistentVolumeClaimRetentionPolicy",
            "minReadySeconds");

    public StatefulSetStrategy() {
        super(Format.DNS_LABEL, JsonObject.of("replicas", 0, "availableReplicas", 0));
    }

    @Override
    public JsonObject defaults(JsonObject statefulSet) {
        return statefulSet.update(
                "spec",
                spec -> Defaults.text(spec, "podManagementPolicy", "OrderedReady")
                        .withDefault("replicas", 1)
                        .withDefault("revisionHistoryLimit", 10)
                        .withDefault("serviceName", "")
                        .update("updateStrategy", StatefulSetStrategy::strategyDefaults)
                        .update(
                                "persistentVolumeClaimRetentionPolicy",
                                policy -> Defaults.text(
                                        Defaults.text(policy, "whenDeleted", "Retain"), "whenScaled", "Retain"))
                        .updateEach("volumeClaimTemplates", StatefulSetStrategy::claimDefaults)
                        .update("template", PodDefaults::template));
    }

    /** The gate MaxUnavailableStatefulSet is off. */
    @Override
    public JsonObject prepare(JsonObject statefulSet, Write write) {
        return super.prepare(statefulSet, write)
                .update(
                        "spec",
                        spec -> spec.update(
                                "updateStrategy",
                                strategy -> strategy.updateIfPresent(
                                        "rollingUpdate", update -> update.without("maxUnavailable"))));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        if (!spec.at("podManagementPolicy").is("OrderedReady")
                && !spec.at("podManagementPolicy").is("Parallel")) {
            spec.at("podManagementPolicy").invalid("must be 'OrderedReady' or 'Parallel'");
        }
        strategy(spec.at("updateStrategy"));
        for (String when : List.of("whenDeleted", "whenScaled")) {
            spec.at("persistentVolumeClaimRetentionPolicy").at(when).oneOf(List.of("Retain", "Delete"));
        }
        if (write.old() == null) {
            spec.at("volumeClaimTemplates").items().forEach(claim -> ClaimSpecRules.check(claim.at("spec")));
        }
        counts(spec, "replicas", "minReadySeconds");
        spec.at("ordinals").at("start").nonNegative();
        if (write.old() == null) {
            spec.at("serviceName").checkUnlessEmpty(Format.DNS_LABEL);
        }
        Field selector = spec.at("selector");
        if (selector(selector, "statefulset")) {
            selectsTemplate(LabelSelector.from(selector.value()), spec.at("template"));
            PodSpecRules.template(asItsPodsHaveIt(spec));
        } else {
            selector.invalidAs(Shown.selector(selector), "");
        }
        keepsRunning(spec.at("template"), "StatefulSet");
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        if (!fixedPart(root.at("spec").object()).equals(fixedPart(old.object("spec")))) {
            root.at("spec")
                    .forbidden("updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template',"
                            + " 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and"
                            + " 'minReadySeconds' are forbidden");
        }
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        Field status = root.at("status");
        counts(
                status,
                "replicas",
                "readyReplicas",
                "currentReplicas",
                "updatedReplicas",
                "availableReplicas",
                "observedGeneration",
                "collisionCount");
        subsets(status, "readyReplicas", "currentReplicas", "updatedReplicas", "availableReplicas");
    }

    @Override
    protected void warn(Field root, Write write) {
        super.warn(root, write);
        root.at("spec")
                .at("volumeClaimTemplates")
                .items()
                .forEach(claim -> ClaimSpecRules.warn(
                        write.old() == null ? claim.holding(claim.at("spec").value()) : claim.at("spec", "Spec"),
                        write.warnings()));
        if (root.at("spec").at("revisionHistoryLimit").number() < 0) {
            write.warnings()
                    .accept(
                            "spec.revisionHistoryLimit: a negative value retains all historical revisions; a value >= 0 is recommended");
        }
    }

    /** The controller adds a volume for each claim template, and sets the hostname and subdomain. */
    private static Field asItsPodsHaveIt(Field spec) {
        Map<String, JsonObject> volumes = new LinkedHashMap<>();
        for (JsonObject claim : spec.object().objects("volumeClaimTemplates")) {
            String name = new Resource(claim).name();
            volumes.put(name, JsonObject.of("name", name, "persistentVolumeClaim", JsonObject.of("claimName", name)));
        }
        Field template = spec.at("template");
        Stream<JsonObject> own = template.object().object("spec").objects("volumes").stream()
                .filter(volume -> !volumes.containsKey(volume.string("name")));
        List<JsonObject> all = Stream.concat(volumes.values().stream(), own).toList();
        return template.holding(template.object()
                .update(
                        "spec",
                        pod -> pod.with("volumes", all).without("hostname").without("subdomain")));
    }

    private static JsonObject fixedPart(JsonObject spec) {
        return MUTABLE.stream().reduce(spec, JsonObject::without, (first, second) -> second);
    }

    private static JsonObject claimDefaults(JsonObject claim) {
        return claim.with("apiVersion", "v1")
                .with("kind", "PersistentVolumeClaim")
                .update("spec", PodDefaults::claimSpec)
                .update("status", status -> Defaults.text(status, "phase", "Pending"));
    }

    private static JsonObject strategyDefaults(JsonObject given) {
        JsonObject strategy = given.string("type").isEmpty()
                ? given.with("type", "RollingUpdate").withDefault("rollingUpdate", JsonObject.EMPTY)
                : given;
        return strategy.updateIfPresent("rollingUpdate", update -> update.withDefault("partition", 0));
    }

    private static void strategy(Field strategy) {
        Field update = strategy.at("rollingUpdate");
        switch (strategy.at("type").text()) {
            case "RollingUpdate" -> update.at("partition").nonNegative();
            case "OnDelete" ->
                update.ifSet(given -> given.invalidStructure(
                        "apps.v1.RollingUpdateStatefulSetStrategy", "only allowed for updateStrategy 'RollingUpdate'"));
            default ->
                strategy.invalidStructure("apps.v1.StatefulSetUpdateStrategy", "must be 'RollingUpdate' or 'OnDelete'");
        }
    }
}
