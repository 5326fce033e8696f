package dev.kubesim.engine.apiserver.kinds.core;

import dev.kubesim.engine.apiserver.kinds.pod.PlacementRules;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.IpRules;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.ResourceNames;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The rules of a Node. */
public final class NodeStrategy extends KindRules {
    public NodeStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject node) {
        return node.updateIfPresent(
                        "status",
                        status -> status.has("capacity")
                                ? status.withDefault("allocatable", status.get("capacity"))
                                : status)
                .updateIfPresent("spec", NodeStrategy::withRanges);
    }

    /** Dynamic kubelet configuration is gone, though its fields remain. */
    @Override
    public JsonObject prepare(JsonObject node, Write write) {
        return node.updateIfPresent("spec", spec -> spec.without("configSource"))
                .updateIfPresent("status", status -> status.without("config"));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        Set<String> seen = new TreeSet<>();
        for (Field taint : root.at("metadata")
                .pretendChild("taints", spec.at("taints").value())
                .items()) {
            taint.at("key").check(Format.QUALIFIED_NAME);
            List<String> problems =
                    Format.LABEL_VALUE.problems(taint.at("value").text());
            if (!problems.isEmpty()) {
                taint.at("value").invalid(String.join(";", problems));
            }
            if (taint.at("effect").require()) {
                taint.at("effect").oneOf(PlacementRules.TAINT_EFFECTS);
            }
            if (!seen.add(taint.at("key").text() + ":" + taint.at("effect").text())) {
                taint.duplicateAs(Shown.internal(taint.value(), "core.v1.Taint")
                        + ": taints must be unique by key and effect pair");
            }
        }
        if (write.old() == null) {
            resources(root.at("status"), JsonObject.EMPTY);
        }
        spec.at("podCIDRs").items().forEach(IpRules::checkBlock);
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        fixedOnceSet(root.at("spec").at("podCIDRs"), "podCIDR", old);
        fixedOnceSet(root.at("spec").at("providerID"), "providerID", old);
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        resources(root.at("status"), old.object("status"));
    }

    @Override
    protected void warn(Field root, Write write) {
        if (root.at("spec").has("externalID")) {
            write.warnings().accept("spec.externalID: this field is deprecated, and is unused by Kubernetes");
        }
        root.at("spec").at("podCIDRs").items().forEach(block -> IpRules.warnOfBlock(block, write.warnings()));
    }

    /** The single range is the older field, and wins when the two disagree. */
    private static JsonObject withRanges(JsonObject spec) {
        String first = spec.string("podCIDR").isEmpty()
                ? spec.strings("podCIDRs").stream().findFirst().orElse("")
                : spec.string("podCIDR");
        return first.isEmpty() || spec.strings("podCIDRs").indexOf(first) == 0
                ? spec.withUnlessEmpty("podCIDR", first)
                : spec.with("podCIDRs", List.of(first));
    }

    private static void fixedOnceSet(Field field, String nameInMessage, JsonObject old) {
        Json before = old.object("spec").get(field.key());
        if (!before.isNull() && !before.equals(field.value())) {
            field.forbidden("node updates may not change " + nameInMessage + " except from \"\" to valid");
        }
    }

    private static void resources(Field status, JsonObject oldStatus) {
        for (String key : List.of("capacity", "allocatable")) {
            Field amounts = status.at(key);
            if (!amounts.value().equals(oldStatus.get(key))) {
                amounts.object().keys().forEach(name -> ResourceNames.checkAmount(amounts.at(name)));
            }
        }
    }
}
