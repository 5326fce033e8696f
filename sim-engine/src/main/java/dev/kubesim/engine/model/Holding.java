package dev.kubesim.engine.model;

import java.util.List;

/** One result of a claim's allocation: a device, or a share of one. */
public record Holding(ObjectKey claim, JsonObject json) implements View {
    public DeviceId device() {
        return DeviceId.of(json);
    }

    /** "request" or "request/subrequest". */
    public String request() {
        return json.string("request");
    }

    /** Administrative access takes nothing from anyone. */
    public boolean isAdministrative() {
        return json.bool("adminAccess");
    }

    public boolean isShare() {
        return json.has("shareID");
    }

    public JsonObject consumedCapacity() {
        return json.object("consumedCapacity");
    }

    /** Whether it is a share that accounts for each of the device's capacities, and for nothing else. */
    public boolean isSoundShareOf(Device device) {
        return isShare()
                && consumedCapacity().keys().equals(device.capacities().keys())
                && consumedCapacity().toMap().values().stream()
                        .allMatch(amount -> Quantity.from(amount).signum() >= 0);
    }

    public List<Toleration> tolerations() {
        return json.array("tolerations").view(Toleration::new);
    }
}
