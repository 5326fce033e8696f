package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.machine.Disk;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Quantity;

/** What a kubelet is started with: the node that it registers, and the addresses of its Pods. */
record KubeletConfig(Settings.NodeSize size, JsonObject labels, JsonArray taints, PodRange podRange) {
    JsonObject capacity() {
        return JsonObject.of(
                "cpu", size.cpu(),
                "memory", size.memory(),
                "pods", String.valueOf(size.pods()),
                "ephemeral-storage", Quantity.ofBytes(Disk.CAPACITY_BYTES).toString());
    }
}
