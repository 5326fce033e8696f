package dev.kubesim.engine.model;

/** What identifies a device in the whole cluster. */
public record DeviceId(String driver, String pool, String device) {
    /** From an allocation result or a device's status. */
    public static DeviceId of(JsonObject reference) {
        return new DeviceId(reference.string("driver"), reference.string("pool"), reference.string("device"));
    }

    public String poolId() {
        return driver + "/" + pool;
    }

    @Override
    public String toString() {
        return poolId() + "/" + device;
    }
}
