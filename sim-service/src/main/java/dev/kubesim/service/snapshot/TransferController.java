package dev.kubesim.service.snapshot;

import dev.kubesim.service.contract.SimulationView;
import dev.kubesim.service.contract.TransferApi;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Room;
import dev.kubesim.service.http.Bodies;
import dev.kubesim.service.simulation.Sessions;
import dev.kubesim.service.simulation.Simulations;
import dev.kubesim.service.storage.SimulationRecord;
import dev.kubesim.service.tenant.Caller;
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

    TransferController(Sessions sessions, Simulations simulations, Room room) {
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
                .flatMap(file -> Blocking.call(() -> file.settings(room))
                        .flatMap(settings -> simulations.create(
                                SimulationRecord.of(tenant, name, settings).changed(owner, null, null),
                                file.clock(),
                                file.state(),
                                null)));
    }
}
