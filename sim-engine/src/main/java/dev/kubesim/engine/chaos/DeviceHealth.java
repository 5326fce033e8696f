package dev.kubesim.engine.chaos;

import dev.kubesim.engine.devices.Devices;
import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** Puts a SimulatedDevicePool in another mode than its spec says. */
final class DeviceHealth implements FaultType {
    private static final Parameter POOL =
            Parameter.text("pool", "Its NAME or NAMESPACE/NAME; by default, any pool", "", List.of());
    private static final Parameter HEALTH = Parameter.text("health", "The mode", "unhealthy", Devices.HEALTH_MODES);

    @Override
    public Definition definition() {
        return new Definition(
                "device-health",
                "Switches a device pool's mode.",
                Definition.Aim.NONE,
                Definition.Span.LASTING,
                "The pool goes back to the mode in its spec.",
                POOL,
                HEALTH);
    }

    @Override
    public List<ObjectRef> inject(Injection injection) {
        String name = injection.request().text(POOL);
        List<Resource> pools = injection.parts().api().list(Devices.POOL).stream()
                .filter(pool -> name.isEmpty()
                        || name.equals(pool.name())
                        || name.equals(pool.key().toString()))
                .toList();
        if (pools.isEmpty()) {
            throw new BadInputException(
                    "pool: there is no SimulatedDevicePool" + (name.isEmpty() ? "" : " called \"" + name + "\""));
        } else if (pools.size() > 1 && !name.isEmpty()) {
            throw new BadInputException("pool: " + pools.size() + " SimulatedDevicePools are called \"" + name
                    + "\"; give the NAMESPACE/NAME of one");
        }
        Resource pool = injection.random().pick(pools);
        String mode = injection.request().text(HEALTH);
        if (injection.parts().devices().healthOf(pool).equals(mode)) {
            injection.effect().noneYet(pool.name() + " is already in the mode " + mode);
        }
        injection.parts().devices().overrideHealth(pool.key(), mode);
        return List.of(ObjectRef.to(pool));
    }

    @Override
    public void heal(Fault fault, Breakables parts) {
        ObjectRef pool = fault.affected().get(0);
        parts.devices().overrideHealth(new ObjectKey(pool.namespace(), pool.name()), null);
    }

    @Override
    public boolean isSwitch() {
        return true;
    }
}
