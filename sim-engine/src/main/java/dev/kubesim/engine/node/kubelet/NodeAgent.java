package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;
import dev.kubesim.engine.node.image.Registry;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** What one node's kubelet remembers. */
final class NodeAgent {
    String name = "";
    String ip = "";
    Settings.NodeSize size = Settings.NodeSize.DEFAULT;
    PodRange podRange = new PodRange(0, 0);
    int lastPodOffset = 1;
    int boots = 1;
    boolean registered;
    JsonObject labels = JsonObject.EMPTY;
    JsonArray taints = JsonArray.EMPTY;
    Power power = Power.ON;
    boolean statusChanged;
    long statusReportedAtMillis;
    final SortedSet<String> podUids = new TreeSet<>();
    final SortedMap<String, NodeFault> faults = new TreeMap<>();

    /** By full name. */
    final SortedMap<String, Registry.Key> images = new TreeMap<>();

    /** For each pressure that the node reports, when its threshold was last seen crossed. */
    final SortedMap<Pressure, Long> pressures = new TreeMap<>();

    enum Power {
        ON,
        OFF,
        BOOTING
    }

    boolean isOn() {
        return power == Power.ON;
    }

    JsonObject capacity() {
        return JsonObject.of(
                "cpu",
                size.cpu(),
                "memory",
                size.memory(),
                "pods",
                String.valueOf(size.pods()),
                "ephemeral-storage",
                Quantity.ofBytes(Pressure.DISK_BYTES).toString());
    }
}
