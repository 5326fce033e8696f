package dev.kubesim.engine.apiserver.kinds.resource;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;
import dev.kubesim.engine.apiserver.validation.Metadata;
import dev.kubesim.engine.apiserver.validation.Selectors;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.kernel.FeatureGate;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules of ResourceClaims. The spec never changes, and an allocation can only be made or taken away. */
public final class ResourceClaimStrategy extends KindRules {
    private static final int MAX_CONSUMERS = 256;
    private static final int MAX_ALLOCATED_CONFIGS = 64;
    private static final int MAX_DEVICE_CONDITIONS = 8;

    public ResourceClaimStrategy() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public JsonObject defaults(JsonObject object) {
        return object.updateIfPresent("spec", ClaimSpec::defaults);
    }

    @Override
    public JsonObject prepare(JsonObject object, Write write) {
        Gates gates = new Gates(write);
        return gates.finish(object.updateIfPresent("spec", spec -> ClaimSpec.withoutGatedFields(spec, gates))
                .updateIfPresent(
                        "status", status -> withoutGatedFields(withoutReleasedDevices(status, write.old()), gates)));
    }

    private static JsonObject withoutGatedFields(JsonObject status, Gates gates) {
        return gates.drop(status, FeatureGate.DRA_RESOURCE_CLAIM_DEVICE_STATUS, "devices")
                .updateIfPresent(
                        "allocation",
                        allocation -> allocation.updateIfPresent(
                                "devices",
                                devices -> devices.updateEach(
                                        "results",
                                        result -> gates.drop(
                                                result,
                                                FeatureGate.DRA_CONSUMABLE_CAPACITY,
                                                "shareID",
                                                "consumedCapacity"))));
    }

    /** What a driver reported of a device goes with the device. */
    private static JsonObject withoutReleasedDevices(JsonObject status, @Nullable JsonObject old) {
        if (old == null || !status.has("devices")) {
            return status;
        }
        Set<List<String>> released = Sets.difference(allocatedDevices(old.object("status")), allocatedDevices(status));
        return status.withUnlessEmpty(
                "devices",
                status.objects("devices").stream()
                        .filter(device -> !released.contains(identity(device)))
                        .toList());
    }

    private static Set<List<String>> allocatedDevices(JsonObject status) {
        return ImmutableSet.copyOf(Lists.transform(
                status.at("allocation", "devices").objects("results"), ResourceClaimStrategy::identity));
    }

    private static List<String> identity(JsonObject device) {
        return Stream.of("driver", "pool", "device", "shareID")
                .map(device::string)
                .toList();
    }

    @Override
    protected void check(Field root, Write write) {
        ClaimSpec.check(root.at("spec"), write);
    }

    @Override
    protected void checkUpdate(Field root, JsonObject old, Write write) {
        immutable(root.at("spec"), old.get("spec"), "ResourceClaimSpec");
    }

    private static void immutable(Field field, Json old, String type) {
        if (!field.value().equals(old)) {
            field.invalidAs(Shown.internal(field.value(), "resource.v1." + type), "field is immutable");
        }
    }

    @Override
    protected void checkStatus(Field root, JsonObject old, Write write) {
        Field status = root.at("status");
        Field allocation = status.at("allocation");
        Json before = old.object("status").get("allocation");
        DeviceNames.set(
                status.at("reservedFor"),
                MAX_CONSUMERS,
                "uid",
                consumer -> Stream.of("resource", "name", "uid")
                        .forEach(part -> consumer.at(part).require()));
        Set<List<String>> allocated = allocatedDevices(status.object());
        status.at("devices").items().forEach(device -> reported(device, allocated));
        consumers(status, new Resource(old));
        if (allocation.isSet() && before.isNull()) {
            allocation(allocation, ClaimSpec.requestNames(old.object("spec")), write);
        } else if (allocation.isSet()) {
            immutable(allocation, before, "AllocationResult");
        }
    }

    private static void consumers(Field status, Resource old) {
        Field consumers = status.at("reservedFor");
        if (!consumers.isEmpty() && !status.has("allocation")) {
            consumers.forbidden("may not be specified when `allocated` is not set");
        } else if (old.isTerminating()
                && !old.status()
                        .objects("reservedFor")
                        .containsAll(status.object().objects("reservedFor"))) {
            consumers.forbidden(
                    "new entries may not be added while `deallocationRequested` or `deletionTimestamp` are set");
        }
    }

    private static void reported(Field device, Set<List<String>> allocated) {
        deviceIdentity(device);
        if (!allocated.contains(identity(device.object()))) {
            device.invalidAs(
                    "{\"Driver\":{},\"Pool\":{},\"Device\":{},\"ShareID\":{}}",
                    "must be an allocated device in the claim");
        }
        device.at("conditions").atMostItems(MAX_DEVICE_CONDITIONS);
        Metadata.conditions(device.at("conditions"));
        device.at("data").ifSet(ClaimSpec::rawObject);
    }

    private static void deviceIdentity(Field device) {
        DeviceNames.driver(device.at("driver"));
        DeviceNames.pool(device.at("pool"));
        device.at("device").check(Format.DNS_LABEL);
    }

    private static void allocation(Field allocation, Set<String> requests, Write write) {
        Field results = allocation.at("devices").at("results");
        ClaimSpec.checkAdminAccess(
                results, write, result -> result.at("adminAccess").isTrue());
        DeviceNames.list(results, DeviceNames.MAX_ITEMS, result -> {
            ClaimSpec.reference(result.at("request"), requests);
            deviceIdentity(result);
        });
        DeviceNames.list(allocation.at("devices").at("config"), MAX_ALLOCATED_CONFIGS, config -> {
            config.at("source").requireOneOf("FromClaim", "FromClass");
            ClaimSpec.references(config.at("requests"), requests);
            ClaimSpec.configuration(config);
        });
        allocation.at("nodeSelector").ifSet(Selectors::node);
    }
}
