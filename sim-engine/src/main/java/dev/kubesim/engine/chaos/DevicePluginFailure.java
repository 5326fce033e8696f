package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import java.util.List;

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
        String node = injection.node();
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
