package dev.kubesim.engine.cluster;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.controller.ControllerManager;
import dev.kubesim.engine.devices.Devices;
import dev.kubesim.engine.devices.Preparation;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.node.kubelet.ClaimPreparer;
import dev.kubesim.engine.node.kubelet.PreparedClaims;
import dev.kubesim.engine.scheduler.BindingAudit;
import dev.kubesim.engine.scheduler.Scheduler;
import java.util.List;

/** Wires the scheduler and the devices that it allocates. */
final class Scheduling {
    private final Devices devices;
    private final Scheduler scheduler;
    private final BindingAudit audit;

    Scheduling(Kernel kernel, ApiServer server, ControllerManager controllers) {
        devices = new Devices(kernel, server, controllers);
        scheduler = new Scheduler(kernel, server, List.of(devices.schedulerPlugin()));
        audit = new BindingAudit(server);
    }

    List<Invariant> invariants() {
        return List.of(audit, scheduler.bookkeeping(), devices.invariant());
    }

    Scheduler scheduler() {
        return scheduler;
    }

    /** The device drivers, as the kubelet calls them. */
    ClaimPreparer claimPreparer() {
        return pod -> {
            Preparation prepared = devices.prepare(pod);
            return new PreparedClaims(prepared.problem(), prepared.nodeFiles(), prepared.variables());
        };
    }

    Devices devices() {
        return devices;
    }
}
