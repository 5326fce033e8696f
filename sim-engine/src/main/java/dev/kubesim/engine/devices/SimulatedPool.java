package dev.kubesim.engine.devices;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.model.ResourceSlice;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A SimulatedDevicePool, and the slices that it asks for. */
record SimulatedPool(JsonObject json) implements KubeObject {
    static final Kind<SimulatedPool> KIND = Devices.POOL.as(SimulatedPool::new);

    /** On each slice: the SimulatedDevicePool that it comes from. A slice cannot have a namespaced owner. */
    static final String SOURCE_ANNOTATION = "draforge.oaslananka/pool";

    /** A device's name has 63 characters, and its number takes up to four of them. */
    private static final int MAX_STEM_LENGTH = 59;

    /** The driver and the pool's name. Several objects may add their devices to one pool. */
    ObjectKey poolKey() {
        String poolName = spec().string("poolName");
        return new ObjectKey(spec().string("driverName"), poolName.isEmpty() ? name() : poolName);
    }

    String health() {
        return spec().string("health", "healthy");
    }

    boolean isShareable() {
        return !spec().object("sharing").isEmpty();
    }

    List<String> targetNodes() {
        return spec().strings("targetNodes").stream().distinct().sorted().toList();
    }

    /** Why it cannot be published in this simulation. */
    Optional<String> problem(Settings settings) {
        if (isShareable() && !settings.isEnabled(FeatureGate.DRA_CONSUMABLE_CAPACITY)) {
            return Optional.of("spec.sharing needs the feature gate " + FeatureGate.DRA_CONSUMABLE_CAPACITY.key()
                    + "; turn it on in the featureGates of a new simulation");
        }
        try {
            device();
        } catch (BadInputException e) {
            return Optional.of("spec.capacities and spec.sharing hold quantities: " + e.getMessage());
        }
        return spec().object("sharing").keys().stream()
                .filter(capacity -> !spec().object("capacities").has(capacity))
                .findFirst()
                .map(capacity -> "spec.sharing." + capacity + " is not one of spec.capacities");
    }

    /** Why its status counts no devices, if it counts none. */
    Optional<String> whyEmpty() {
        if (status().integer("deviceCount") > 0) {
            return Optional.empty();
        } else if (status().has("message")) {
            return Optional.of(status().string("message"));
        } else if (status().has("unknownNodes")
                && status().strings("unknownNodes").equals(targetNodes())) {
            return Optional.of("none of its target nodes exists: " + String.join(", ", targetNodes()));
        }
        return Optional.of(
                spec().integer("deviceCount") == 0
                        ? "its deviceCount is 0"
                        : "its mode is " + status().string("health", health()));
    }

    /** "trainers-node-2", with the namespace in front unless it is the default one. */
    String sliceName(String node) {
        String full = (namespace().equals("default") ? "" : namespace() + "-") + name() + "-" + node;
        if (full.length() <= MAX_STEM_LENGTH && !full.contains(".")) {
            return full;
        }
        String suffix =
                "-" + Hashing.sha256().hashString(full, UTF_8).toString().substring(0, 8);
        return Texts.truncate(full.replace('.', '-'), MAX_STEM_LENGTH - suffix.length(), "") + suffix;
    }

    /** Without the pool's generation and count of slices, which depend on the other slices. */
    JsonObject slice(String node, String health) {
        String name = sliceName(node);
        JsonObject device = device();
        int count = health.equals("capacity-exhausted") ? 0 : spec().integer("deviceCount");
        JsonObject metadata = JsonObject.of("name", name)
                .with("labels", JsonObject.of(ResourceSlice.HEALTH_LABEL, health))
                .with("annotations", JsonObject.of(SOURCE_ANNOTATION, key().toString()));
        return ResourceSlice.KIND
                .newObject(metadata)
                .with(
                        "spec",
                        JsonObject.of("driver", poolKey().namespace(), "nodeName", node)
                                .withUnlessEmpty(
                                        "devices",
                                        IntStream.range(0, count)
                                                .mapToObj(index -> device.with("name", name + "-" + index))
                                                .toList()));
    }

    /** Every leaf is a quantity. Written as the API server stores it, an unchanged slice compares equal. */
    private static Json canonical(Json value) {
        if (value instanceof JsonObject object) {
            return object.mapValues((name, field) -> canonical(field));
        }
        return value instanceof JsonArray array
                ? array.map(SimulatedPool::canonical)
                : Json.of(Quantity.from(value).toString());
    }

    private JsonObject device() {
        JsonObject attributes = JsonObject.EMPTY
                .withUnlessEmpty("type", spec().string("deviceType"))
                .withAll(spec().object("attributes"))
                .mapValues((name, text) -> JsonObject.of("string", text))
                .withAll(spec().object("typedAttributes"));
        JsonObject capacity = spec().object("capacities")
                .mapValues((name, amount) -> canonical(
                        JsonObject.of("value", amount).withUnlessEmpty("requestPolicy", spec().at("sharing", name))));
        return JsonObject.EMPTY
                .withUnlessEmpty("attributes", attributes)
                .withUnlessEmpty("capacity", capacity)
                .withUnlessEmpty("allowMultipleAllocations", isShareable());
    }
}
