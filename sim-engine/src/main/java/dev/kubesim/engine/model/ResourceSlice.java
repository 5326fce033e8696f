package dev.kubesim.engine.model;

import java.util.List;

/** A ResourceSlice. */
public record ResourceSlice(JsonObject json) implements KubeObject {
    public static final Kind<ResourceSlice> KIND = Kinds.RESOURCE_SLICE.as(ResourceSlice::new);

    /** On the slices of a simulated pool: the pool's mode. */
    public static final String HEALTH_LABEL = "draforge.oaslananka/health";

    public String driver() {
        return spec().string("driver");
    }

    public String poolName() {
        return spec().object("pool").string("name");
    }

    public String poolId() {
        return driver() + "/" + poolName();
    }

    public long poolGeneration() {
        return spec().object("pool").longInteger("generation", 0);
    }

    public int poolSliceCount() {
        return spec().object("pool").integer("resourceSliceCount");
    }

    /** "" where the devices are not those of one node. */
    public String nodeName() {
        return spec().string("nodeName");
    }

    /** Whether a SimulatedDevicePool published it. */
    public boolean isSimulated() {
        return labels().has(HEALTH_LABEL);
    }

    public boolean isUnhealthy() {
        return labels().string(HEALTH_LABEL).equals("unhealthy");
    }

    public List<Device> devices() {
        return spec().array("devices").view(device -> new Device(this, device));
    }

    public boolean hasBindingConditions() {
        return devices().stream().anyMatch(Device::hasBindingConditions);
    }

    public Quantity sharedCounter(String set, String counter) {
        return spec().objects("sharedCounters").stream()
                .filter(shared -> shared.string("name").equals(set))
                .map(shared -> Quantity.from(shared.at("counters", counter).get("value")))
                .findFirst()
                .orElse(Quantity.ZERO);
    }
}
