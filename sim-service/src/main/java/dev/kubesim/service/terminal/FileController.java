package dev.kubesim.service.terminal;

import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.contract.FilesApi;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.http.Bodies;
import dev.kubesim.service.metering.Metering;
import dev.kubesim.service.simulation.Sessions;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class FileController implements FilesApi {
    private final Sessions sessions;

    record Content(Bytes bytes, long unpaidBytes) implements Lease.Priced {}

    record ReadFile(String path, long paidBytes) implements Call.Query<Content> {
        @Override
        public Content answer(Simulation simulation) {
            Bytes bytes = simulation.readFile(path);
            return bytes.size() <= paidBytes ? new Content(bytes, 0) : new Content(Bytes.EMPTY, bytes.size());
        }
    }

    FileController(Sessions sessions) {
        this.sessions = sessions;
    }

    @Override
    public Mono<Resource> readFile(String name, String path, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> Metering.leaseOf(exchange)
                        .fetch(Lease.CALL_BYTES, paid -> session.ask(new ReadFile(path, paid))))
                .map(content -> new ByteArrayResource(content.bytes().toArray()));
    }

    /** It reads the body itself, since the generated argument refuses an empty file. */
    @Override
    public Mono<Void> writeFile(String name, String path, Mono<Resource> unused, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> Bodies.bytesOf(exchange)
                        .flatMap(content ->
                                session.apply(new Input.WriteFile(session.actor(), path, Bytes.copyOf(content)))))
                .then();
    }

    @Override
    public Mono<Void> deleteFile(String name, String path, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> session.apply(new Input.DeleteFile(session.actor(), path)))
                .then();
    }
}
