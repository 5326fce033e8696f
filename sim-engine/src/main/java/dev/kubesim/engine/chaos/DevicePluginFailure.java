package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.ResourceSlice;
import java.util.List;
import java.util.function.Predicate;

/** Stops a node's device drivers from preparing devices. */
final class DevicePluginFailure implements FaultType {
    @Override
    public Definition definition() {
        return new Definition(
                "device-plugin-fail",
                "Fails a node's device drivers. What they have prepared stays, and new Pods with claims wait.",
                Definition.Aim.NODE,
                Definition.Span.LASTING,
                "The drivers work again, and the waiting Pods start.");
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        List<String> withDevices = injection.parts().api().list(ResourceSlice.KIND).stream()
                .map(slice -> slice.spec().string("nodeName"))
                .toList();
        // A slice that names no node has devices that any may prepare.
        Predicate<String> hasDevices = name -> withDevices.contains(name) || withDevices.contains("");
        String node = injection.node(hasDevices.and(name -> !injection.repeatsOn(Injection.nodeRef(name))));
        if (injection.repeatsOn(Injection.nodeRef(node))) {
            injection.effect().noneYet("the drivers on " + node + " already fail");
        } else if (!hasDevices.test(node)) {
            injection.effect().noneYet(node + " has no devices yet");
        }
        injection.parts().devices().setDriversFailing(node, true);
        return List.of(Injection.nodeRef(node));
    }

    @Override
    public void heal(Fault fault, Breakables parts) {
        parts.devices().setDriversFailing(fault.affected().get(0).name(), false);
    }

    @Override
    public boolean isSwitch() {
        return true;
    }
}
