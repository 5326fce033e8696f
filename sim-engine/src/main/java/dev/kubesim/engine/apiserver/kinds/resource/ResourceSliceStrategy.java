package dev.kubesim.engine.apiserver.kinds.resource;

import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Timestamps;
import java.util.ArrayList;
import java.util.List;

/** The rules of ResourceSlices. */
public final class ResourceSliceStrategy extends KindRules {
    private static final int MAX_DEVICES = 128;
    private static final List<String> PLACEMENTS =
            List.of("nodeName", "nodeSelector", "allNodes", "perDeviceNodeSelection");
    private static final String ONE_PLACEMENT =
            "exactly one of `nodeName`, `nodeSelector`, `allNodes`, `perDeviceNodeSelection` is required";

    public ResourceSliceStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }

    @Override
    public JsonObject prepare(JsonObject object, Write write) {
        Gates gates = new Gates(write);
        String now = Timestamps.format(write.kernel().now());
        return gates.finish(object.updateIfPresent(
                "spec",
                spec -> gates.drop(
                                spec, FeatureGate.DRA_PARTITIONABLE_DEVICES, "sharedCounters", "perDeviceNodeSelection")
                        .updateEach(
                                "devices",
                                device -> withoutGatedFields(device, gates)
                                        .updateEach("taints", taint -> taint.withDefault("timeAdded", now)))));
    }

    private static JsonObject withoutGatedFields(JsonObject device, Gates gates) {
        JsonObject kept = gates.drop(device, FeatureGate.DRA_DEVICE_TAINTS, "taints");
        kept = gates.drop(
                kept,
                FeatureGate.DRA_PARTITIONABLE_DEVICES,
                "consumesCounters",
                "nodeName",
                "nodeSelector",
                "allNodes");
        kept = gates.drop(
                kept,
                FeatureGate.DRA_DEVICE_BINDING_CONDITIONS,
                "bindsToNode",
                "bindingConditions",
                "bindingFailureConditions");
        return gates.drop(kept, FeatureGate.DRA_CONSUMABLE_CAPACITY, "allowMultipleAllocations")
                .updateIfPresent(
                        "capacity",
                        capacities -> capacities.mapValues((name, capacity) ->
                                gates.drop(capacity.asObject(), FeatureGate.DRA_CONSUMABLE_CAPACITY, "requestPolicy")));
    }

    @Override
    protected void check(Field root, Write write) {
        Field spec = root.at("spec");
        DeviceNames.driver(spec.at("driver"));
        DeviceNames.pool(spec.at("pool").at("name"));
        spec.at("pool").at("resourceSliceCount").atLeast(1, "must be greater than zero");
        spec.at("pool").at("generation").atLeast(0, "must be greater than or equal to zero");
        List<String> placements = placements(spec);
        if (placements.isEmpty()) {
            spec.required(ONE_PLACEMENT);
        } else if (placements.size() > 1) {
            spec.invalid(
                    "{`" + String.join("`, `", placements) + "`}", ONE_PLACEMENT + ", but multiple fields are set");
        }
        DeviceNames.set(spec.at("devices"), MAX_DEVICES, "name", device -> SliceDevice.check(device, spec));
        DeviceNames.set(spec.at("sharedCounters"), DeviceNames.MAX_ITEMS, "name", set -> {
            set.at("name").require(Format.DNS_LABEL);
            SliceDevice.counters(set.at("counters"));
        });
    }

    /** Checks the fields that say which nodes reach a slice or a device, and names those that are in force. */
    static List<String> placements(Field holder) {
        List<String> inForce = new ArrayList<>();
        for (String name : PLACEMENTS) {
            Field field = holder.at(name);
            if (field.value() == JsonBoolean.FALSE) {
                field.invalid("must be either unset or set to true");
            } else if (field.value().equals(Json.of(""))) {
                field.invalid("must be either unset or set to a non-empty string");
            } else if (field.isSet()) {
                inForce.add(name);
            }
        }
        holder.at("nodeName").checkUnlessEmpty(Format.DNS_SUBDOMAIN);
        holder.at("nodeSelector").ifSet(selector -> {
            Selectors.node(selector);
            if (selector.at("nodeSelectorTerms").size() != 1) {
                selector.at("nodeSelectorTerms")
                        .invalid(
                                selector.object().array("nodeSelectorTerms"),
                                "must have exactly one node selector term");
            }
        });
        return inForce;
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        Field spec = root.at("spec");
        spec.at("pool").at("name").immutable(old.at("spec", "pool").get("name"));
        spec.at("driver").immutable(old.object("spec").get("driver"));
        spec.at("nodeName").immutable(old.object("spec").get("nodeName"));
    }
}
