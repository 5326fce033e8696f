package dev.kubesim.service.terminal;

import dev.kubesim.engine.Input;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.contract.FilesApi;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.http.Bodies;
import dev.kubesim.service.simulation.Sessions;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

@RestController
class FileController implements FilesApi {
    private final Sessions sessions;

    record ReadFile(String path) implements Call.Query<Bytes> {
        @Override
        public Bytes answer(Simulation simulation) {
            return simulation.readFile(path);
        }
    }

    FileController(Sessions sessions) {
        this.sessions = sessions;
    }

    @Override
    public Mono<Resource> readFile(String name, String path, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> session.ask(new ReadFile(path)))
                .map(content -> new ByteArrayResource(content.toArray()));
    }

    /** It reads the body itself, since the generated argument refuses an empty file. */
    @Override
    public Mono<Void> writeFile(String name, String path, Mono<Resource> unused, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> Bodies.bytesOf(exchange)
                        .flatMap(content -> session.apply(new Input.WriteFile(path, Bytes.copyOf(content)))))
                .then();
    }

    @Override
    public Mono<Void> deleteFile(String name, String path, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> session.apply(new Input.DeleteFile(path)))
                .then();
    }
}
