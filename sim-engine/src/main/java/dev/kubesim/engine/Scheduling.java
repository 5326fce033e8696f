package dev.kubesim.engine;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.controller.ControllerManager;
import dev.kubesim.engine.kernel.Invariant;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.scheduler.BindingAudit;
import dev.kubesim.engine.scheduler.Scheduler;
import java.util.List;

/** Wires the scheduler and the devices that it allocates. */
final class Scheduling {
    private final Scheduler scheduler;
    private final BindingAudit audit;

    @SuppressWarnings("UnusedVariable") // The device controllers run in it.
    Scheduling(Kernel kernel, ApiServer server, ControllerManager controllers) {
        scheduler = new Scheduler(kernel, server, List.of());
        audit = new BindingAudit(server);
    }

    /** A new cluster starts with an empty queue and no devices. */
    void bootstrap() {}

    List<Invariant> invariants() {
        return List.of(audit, scheduler.bookkeeping());
    }

    Scheduler scheduler() {
        return scheduler;
    }
}
