package dev.kubesim.service.snapshot;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.contract.Quota;
import dev.kubesim.service.contract.SimulationView;
import dev.kubesim.service.contract.TransferApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Room;
import dev.kubesim.service.http.Bodies;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.simulation.Simulations;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.tenant.Caller;
import dev.kubesim.service.tenant.DefaultQuota;
import dev.kubesim.service.tenant.Tenants;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.springframework.http.ContentDisposition;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class TransferController implements TransferApi {
    private final Sessions sessions;
    private final Simulations simulations;
    private final Room room;
    private final Tenants tenants;
    private final DefaultQuota defaults;

    private record Admitted(Settings settings, Bytes state) {}

    TransferController(Sessions sessions, Simulations simulations, Room room, Tenants tenants, DefaultQuota defaults) {
        this.tenants = tenants;
        this.defaults = defaults;
        this.sessions = sessions;
        this.simulations = simulations;
        this.room = room;
    }

    @Override
    public Mono<Resource> exportSimulation(String name, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .map(session -> session.requireAllowed("export"))
                .flatMap(session -> Mono.zip(simulations.clockOf(session.key()), session.ask(new Call.Capture())))
                .flatMap(taken -> Blocking.call(
                        new ExportFile(taken.getT1(), taken.getT2().state())::encode))
                .doOnNext(file -> exchange.getResponse()
                        .getHeaders()
                        .setContentDisposition(ContentDisposition.attachment()
                                .filename(name + ".kubesim")
                                .build()))
                .map(ByteArrayResource::new);
    }

    /** It reads the body itself, as bytes. */
    @Override
    public Mono<SimulationView> importSimulation(
            String name,
            Mono<Resource> unused,
            @Nullable String idempotencyKey,
            @Nullable String owner,
            ServerWebExchange exchange) {
        String tenant =
                Caller.of(exchange).requireInstructor("import a simulation").tenant();
        return Bodies.bytesOf(exchange)
                .flatMap(bytes -> Blocking.call(() -> ExportFile.decode(bytes)))
                .flatMap(file -> tenants.quotaOf(tenant)
                        .flatMap(quota -> Blocking.call(() -> admit(file.load(room), quota)))
                        .flatMap(admitted -> simulations.create(
                                SimulationRecord.of(tenant, name, admitted.settings())
                                        .changed(owner, null, null),
                                file.clock(),
                                admitted.state(),
                                null)));
    }

    /** The state is encoded anew, since what a file says of its own size cannot be trusted. */
    private Admitted admit(Simulation imported, Quota quota) {
        int objects = defaults.objectsOf(quota);
        long bytes = defaults.bytesOf(quota);
        // Statuses may have taken a full simulation a little past its quota.
        if (!imported.fits(objects, bytes + bytes / 10)) {
            throw Problem.forbidden("quota.objects, quota.bytes: a simulation may have " + objects + " objects, of "
                    + bytes + " bytes in all");
        }
        return new Admitted(imported.settings(), Bytes.copyOf(imported.snapshotBytes()));
    }
}
