package dev.kubesim.engine.devices;

import com.google.common.math.LongMath;
import dev.kubesim.engine.apiserver.Api;
import dev.kubesim.engine.controller.Controller;
import dev.kubesim.engine.controller.Outcome;
import dev.kubesim.engine.controller.Watch;
import dev.kubesim.engine.devices.inventory.Inventory;
import dev.kubesim.engine.devices.inventory.PodClaims;
import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.DeviceId;
import dev.kubesim.engine.model.Holding;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.PodResourceClaim;
import dev.kubesim.engine.model.ResourceClaim;
import dev.kubesim.engine.model.ResourceSlice;
import dev.kubesim.engine.model.Taint;
import dev.kubesim.engine.model.Toleration;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Deletes the Pods that use a device with a NoExecute taint, once their claim's toleration has run out. */
final class DeviceTaintEvictionController implements Controller {
    private static final long NEVER = Long.MAX_VALUE;

    private final Inventory inventory;

    DeviceTaintEvictionController(Inventory inventory) {
        this.inventory = inventory;
    }

    @Override
    public String name() {
        return "device-taint-eviction-controller";
    }

    @Override
    public List<Watch> watches() {
        return List.of(
                new Watch(Kinds.POD, (change, store, keys) -> {
                    if (!PodResourceClaim.of(new Pod(change.latest())).isEmpty()
                            && change.changed(json -> new Pod(json).nodeName())) {
                        keys.accept(change.key());
                    }
                }),
                new Watch(
                        ResourceClaim.KIND,
                        (change, store, keys) ->
                                new ResourceClaim(change.latest()).podKeys().forEach(keys)),
                new Watch(
                        ResourceSlice.KIND,
                        (change, store, keys) -> new ResourceSlice(change.latest())
                                .devices().stream()
                                        .filter(device -> !device.taints().isEmpty())
                                        .flatMap(device -> inventory.everyHolding(device.id()).stream())
                                        .flatMap(holding -> store.find(ResourceClaim.KIND, holding.claim()).stream())
                                        .forEach(claim -> claim.podKeys().forEach(keys))));
    }

    private record Eviction(long dueMillis, DeviceId device, Taint taint) {}

    @Override
    public Outcome reconcile(ObjectKey key, Api api) {
        Pod pod = api.find(Kinds.POD, key)
                .filter(found -> found.isBound() && found.isActive())
                .orElse(null);
        Eviction first = pod == null
                ? null
                : evictions(pod, api)
                        .filter(eviction -> eviction.dueMillis() != NEVER)
                        .min(Comparator.comparingLong(Eviction::dueMillis))
                        .orElse(null);
        if (pod == null || first == null) {
            return Outcome.done();
        } else if (first.dueMillis() > api.now()) {
            return Outcome.requeueAt(first.dueMillis());
        }
        Condition target = Condition.of(
                "DisruptionTarget",
                true,
                "DeletionByDeviceTaintManager",
                "Device Taint manager: deleting due to NoExecute taint");
        api.updateStatus(Kinds.POD, pod, target.setIn(pod.status(), api.now()));
        api.recordNormal(pod, "DeviceTaintManagerEviction", "Marking for deletion");
        api.decide(
                pod,
                "Evicted " + key + ": its device " + first.device() + " has the taint " + first.taint(),
                JsonObject.of("device", first.device().toString(), "taint", first.taint()));
        api.delete(Kinds.POD, pod);
        return Outcome.done();
    }

    private Stream<Eviction> evictions(Pod pod, Api api) {
        return PodClaims.existing(pod, api).stream()
                .flatMap(claim -> claim.holdings().stream())
                .flatMap(holding -> inventory.find(holding.device(), pod.nodeName()).stream()
                        .flatMap(device -> device.taints().stream())
                        .filter(Taint::evicts)
                        .map(taint -> new Eviction(dueMillis(taint, holding), holding.device(), taint)));
    }

    /**
     * Only a toleration that names the effect NoExecute holds off an eviction. Unlike with a node's taint, one without a
     * time wins; otherwise the shortest counts.
     */
    private static long dueMillis(Taint taint, Holding holding) {
        List<OptionalLong> times = holding.tolerations().stream()
                .filter(toleration ->
                        toleration.json().string("effect").equals("NoExecute") && toleration.tolerates(taint))
                .map(Toleration::seconds)
                .toList();
        if (times.contains(OptionalLong.empty())) {
            return NEVER;
        }
        long seconds = times.stream().mapToLong(OptionalLong::getAsLong).min().orElse(0);
        return LongMath.saturatedAdd(
                taint.json().time("timeAdded").orElse(0), LongMath.saturatedMultiply(Math.max(0, seconds), 1000));
    }
}
