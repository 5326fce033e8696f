package dev.kubesim.engine.devices.inventory;

import dev.kubesim.engine.model.Device;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one node can reach of a pool's latest generation.
 *
 * @param complete whether all the slices that the generation announces are there
 * @param duplicateName a name that two of its devices have, which makes the pool unusable
 */
public record Pool(
        String id,
        List<Device> devices,
        boolean complete,
        boolean hasBindingConditions,
        Optional<String> duplicateName) {
    Pool(String id, List<Device> devices, boolean complete) {
        this(id, devices, complete, devices.stream().anyMatch(Device::hasBindingConditions), duplicateName(devices));
    }

    private static Optional<String> duplicateName(List<Device> devices) {
        Set<String> seen = new LinkedHashSet<>();
        for (Device device : devices) {
            if (!seen.add(device.json().string("name"))) {
                return Optional.of(device.json().string("name"));
            }
        }
        return Optional.empty();
    }
}
