package dev.kubesim.engine.apiserver.kinds.resource;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.cel.Semver;
import java.util.List;
import java.util.Optional;

/** The rules of one device in a ResourceSlice. */
final class SliceDevice {
    private static final int MAX_VALUE_BYTES = 64;
    private static final int MAX_TAINTS = 4;
    private static final int MAX_BINDING_CONDITIONS = 4;
    private static final String ONE_VALUE = "exactly one value must be specified";
    private static final String ONE_PLACEMENT =
            "exactly one of `nodeName`, `nodeSelector`, or `allNodes` is required when `perDeviceNodeSelection` is set to true in the ResourceSlice spec";

    private SliceDevice() {}

    static void check(Field device, Field slice) {
        device.at("name").check(Format.DNS_LABEL);
        int described = device.at("attributes").size() + device.at("capacity").size();
        if (described > DeviceNames.MAX_ITEMS) {
            device.invalid(
                    described,
                    "the total number of attributes and capacities must not exceed " + DeviceNames.MAX_ITEMS);
        }
        device.at("attributes").entries().forEach(SliceDevice::attribute);
        for (Field capacity : device.at("capacity").entries()) {
            DeviceNames.qualified(capacity.holding(capacity.key()));
            if (device.at("allowMultipleAllocations").isTrue()) {
                capacity.at("requestPolicy")
                        .ifSet(policy -> RequestPolicy.check(
                                policy, Quantity.from(capacity.at("value").value())));
            } else {
                capacity.at("requestPolicy").forbid("allowMultipleAllocations must be true");
            }
        }
        DeviceNames.list(device.at("taints"), MAX_TAINTS, taint -> {
            taint.at("key").check(Format.QUALIFIED_NAME);
            taint.at("value").check(Format.LABEL_VALUE);
            taint.at("effect").requireOneOf("NoExecute", "NoSchedule");
        });
        DeviceNames.set(
                device.at("consumesCounters"), DeviceNames.MAX_ITEMS, "counterSet", use -> consumption(use, slice));
        placement(device, slice.at("perDeviceNodeSelection").isTrue());
        bindingConditions(device.at("bindingConditions"), device.at("bindingFailureConditions"));
    }

    private static void attribute(Field attribute) {
        DeviceNames.qualified(attribute.holding(attribute.key()));
        attribute.at("string").atMostBytes(MAX_VALUE_BYTES);
        attribute.at("version").ifSet(version -> {
            if (!Semver.isValid(version.text())) {
                version.invalid("must be a string compatible with semver.org spec 2.0.0");
            }
            version.atMostBytes(MAX_VALUE_BYTES);
        });
        if (attribute.require(ONE_VALUE) && attribute.size() > 1) {
            JsonObject value = attribute.object();
            attribute.invalidAs(
                    "{\"IntValue\":" + value.get("int") + ",\"BoolValue\":" + value.get("bool") + ",\"StringValue\":"
                            + value.get("string") + ",\"VersionValue\":" + value.get("version") + "}",
                    ONE_VALUE);
        }
    }

    static void counters(Field counters) {
        counters.require();
        counters.atMostItems(DeviceNames.MAX_ITEMS);
        counters.entries().forEach(counter -> counter.holding(counter.key()).check(Format.DNS_LABEL));
    }

    private static void consumption(Field use, Field slice) {
        use.at("counterSet").require();
        counters(use.at("counters"));
        Optional<Field> shared = slice.at("sharedCounters").items().stream()
                .filter(set -> set.at("name").is(use.at("counterSet").text()))
                .findFirst();
        if (shared.isEmpty()) {
            use.at("counterSet").invalid("must reference a counterSet defined in the ResourceSlice sharedCounters");
            return;
        }
        for (String counter : use.at("counters").object().keys()) {
            if (!shared.get().at("counters").has(counter)) {
                use.at("counters")
                        .invalid(counter, "must reference a counter defined in the ResourceSlice sharedCounters");
            }
        }
    }

    private static void placement(Field device, boolean perDevice) {
        List<String> placements = ResourceSliceStrategy.placements(device);
        if (!perDevice && !placements.isEmpty()) {
            device.invalid(
                    null,
                    "`nodeName`, `nodeSelector` and `allNodes` can only be set if `perDeviceNodeSelection` is set to true in the ResourceSlice spec");
        } else if (perDevice && placements.isEmpty()) {
            device.required(ONE_PLACEMENT);
        } else if (placements.size() > 1) {
            device.invalid("{`" + String.join("`, `", placements) + "`}", ONE_PLACEMENT);
        }
    }

    private static void bindingConditions(Field ready, Field failed) {
        for (Field conditions : List.of(ready, failed)) {
            DeviceNames.set(
                    conditions, MAX_BINDING_CONDITIONS, "", condition -> condition.check(Format.QUALIFIED_NAME));
        }
        failed.items().stream()
                .filter(condition -> ready.texts().contains(condition.text()))
                .forEach(condition ->
                        condition.invalid("bindingFailureConditions must not overlap with bindingConditions"));
        if (ready.isEmpty() && !failed.isEmpty()) {
            ready.invalid(null, "bindingConditions are required to use bindingFailureConditions");
        } else if (failed.isEmpty() && !ready.isEmpty()) {
            failed.invalid(null, "bindingFailureConditions are required to use bindingConditions");
        }
    }
}
