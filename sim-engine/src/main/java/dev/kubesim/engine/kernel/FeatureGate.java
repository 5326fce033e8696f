package dev.kubesim.engine.kernel;

import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.stream.Stream;

/** The feature gates that a simulation may change, with Kubernetes 1.34's names and defaults. */
public enum FeatureGate {
    DRA_ADMIN_ACCESS("DRAAdminAccess", true),
    DRA_PRIORITIZED_LIST("DRAPrioritizedList", true),
    DRA_RESOURCE_CLAIM_DEVICE_STATUS("DRAResourceClaimDeviceStatus", true),
    DRA_CONSUMABLE_CAPACITY("DRAConsumableCapacity", false),
    DRA_DEVICE_BINDING_CONDITIONS("DRADeviceBindingConditions", false),
    DRA_DEVICE_TAINTS("DRADeviceTaints", false),
    DRA_PARTITIONABLE_DEVICES("DRAPartitionableDevices", false);

    private final String key;
    private final boolean onByDefault;

    FeatureGate(String key, boolean onByDefault) {
        this.key = key;
        this.onByDefault = onByDefault;
    }

    public String key() {
        return key;
    }

    public boolean isOnByDefault() {
        return onByDefault;
    }

    static void check(String key) {
        List<String> keys = Stream.of(values()).map(FeatureGate::key).toList();
        if (!keys.contains(key)) {
            throw new BadInputException(
                    "featureGates." + key + ": not modelled; the gates are " + String.join(", ", keys));
        }
    }
}
