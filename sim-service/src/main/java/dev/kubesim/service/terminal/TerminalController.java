package dev.kubesim.service.terminal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.shell.terminal.Terminals;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.budget.Lease;
import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.commandlog.Until;
import dev.kubesim.service.contract.CompletionRequest;
import dev.kubesim.service.contract.Completions;
import dev.kubesim.service.contract.EditRequest;
import dev.kubesim.service.contract.ExecRequest;
import dev.kubesim.service.contract.StdinRequest;
import dev.kubesim.service.contract.TerminalApi;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.http.Frames;
import dev.kubesim.service.idempotency.Idempotency;
import dev.kubesim.service.metering.Metering;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.simulation.Sessions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
class TerminalController implements TerminalApi {
    private static final String DEFAULT_TERMINAL = "default";
    private static final int DEFAULT_TIMEOUT_SECONDS = 600;

    /** An answer that is kept for its key is held whole, a few times over, and JSON spells a byte in up to six. */
    private static final int COPIES_WITH_KEY = 24;

    private final Sessions sessions;
    private final CommandReader reader;

    record Complete(String terminal, String line) implements Call.Query<List<String>> {
        @Override
        public List<String> answer(Simulation simulation) {
            return simulation.complete(terminal, line);
        }
    }

    record IsLearners(long commandId) implements Call.Query<Boolean> {
        @Override
        public Boolean answer(Simulation simulation) {
            return !simulation.isVisitors(commandId);
        }
    }

    TerminalController(Sessions sessions, CommandReader reader) {
        this.sessions = sessions;
        this.reader = reader;
    }

    @Override
    public Mono<Resource> exec(
            String name, Mono<ExecRequest> request, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session ->
                        runToEnd(session, request.map(body -> start(session, body, false)), idempotencyKey, exchange));
    }

    @Override
    public Flux<ServerSentEvent<Object>> execStream(
            String name, Mono<ExecRequest> request, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        return frames(sessions.open(exchange, name)
                .flatMapMany(session -> request.map(body -> start(session, body, body.getStdin() == null))
                        .flatMap(input -> reader.start(session, new StartCommand(input)))
                        .flatMapMany(first -> reader.follow(session, first, Metering.leaseOf(exchange))))
                .doOnNext(page -> Idempotency.resumeAt(
                        exchange, "/api/v1/simulations/" + name + "/commands/" + page.commandId() + "/stream")));
    }

    @Override
    public Flux<ServerSentEvent<Object>> attachCommand(
            String name, String id, @Nullable Long lastEventId, ServerWebExchange exchange) {
        // It is answered at once, so that the client knows that it is attached.
        AwaitOutput attach =
                new AwaitOutput(commandId(id), requireNonNullElse(lastEventId, 0L), Lease.FREE_BYTES, Until.NOW);
        return frames(openFor(id, name, exchange)
                .flatMapMany(session -> session.ask(attach)
                        .flatMapMany(first -> reader.follow(session, first, Metering.leaseOf(exchange)))));
    }

    @Override
    public Mono<Void> typeIntoCommand(
            String name,
            String id,
            Mono<StdinRequest> request,
            @Nullable String idempotencyKey,
            ServerWebExchange exchange) {
        return openFor(id, name, exchange)
                .flatMap(session -> request.flatMap(body -> session.apply(new Input.WriteStdin(
                        session.actor(),
                        commandId(id),
                        Bytes.utf8(Strings.nullToEmpty(body.getText())),
                        Boolean.TRUE.equals(body.getClose())))))
                .then();
    }

    @Override
    public Mono<Void> interruptCommand(String name, String id, ServerWebExchange exchange) {
        return openFor(id, name, exchange)
                .flatMap(session -> session.apply(new Input.Interrupt(session.actor(), commandId(id))))
                .then();
    }

    @Override
    public Mono<Resource> finishEdit(
            String name,
            String id,
            Mono<EditRequest> request,
            @Nullable String idempotencyKey,
            ServerWebExchange exchange) {
        return openFor(id, name, exchange)
                .flatMap(session -> runToEnd(
                        session,
                        request.map(body -> new Input.FinishEdit(session.actor(), id, body.getContent())),
                        idempotencyKey,
                        exchange));
    }

    @Override
    public Mono<Completions> complete(String name, Mono<CompletionRequest> request, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .flatMap(session -> request.flatMap(body -> session.ask(
                        new Complete(requireNonNullElse(body.getTerminal(), DEFAULT_TERMINAL), body.getLine()))))
                .map(Completions::new);
    }

    /** To a student who may not see what an instructor does in the lab, her commands do not exist. */
    private Mono<Session> openFor(String id, String name, ServerWebExchange exchange) {
        return sessions.open(exchange, name)
                .filterWhen(session ->
                        session.sight().seesFaults() ? Mono.just(true) : session.ask(new IsLearners(commandId(id))))
                .switchIfEmpty(Mono.error(() -> Problem.notFound("command", id)));
    }

    private static Input<Long> start(Session session, ExecRequest body, boolean stdinStaysOpen) {
        String terminal = requireNonNullElse(body.getTerminal(), DEFAULT_TERMINAL);
        return new Input.StartCommand(
                session.actor(),
                Boolean.TRUE.equals(body.getClean()) ? Terminals.clean(terminal) : terminal,
                body.getCommand(),
                Bytes.utf8(Strings.nullToEmpty(body.getStdin())),
                stdinStaysOpen,
                1000L * requireNonNullElse(body.getTimeoutSeconds(), DEFAULT_TIMEOUT_SECONDS));
    }

    private Mono<Resource> runToEnd(
            Session session, Mono<Input<Long>> start, @Nullable String idempotencyKey, ServerWebExchange exchange) {
        int copies = idempotencyKey == null ? 1 : COPIES_WITH_KEY;
        return start.flatMap(input -> reader.start(session, new StartCommand(input)))
                .flatMapMany(first -> reader.readAtEnd(session, first, Metering.leaseOf(exchange), copies))
                .collect(WholeOutput::new, WholeOutput::add)
                .map(WholeOutput::result);
    }

    private static Flux<ServerSentEvent<Object>> frames(Flux<CommandLogs.Page> pages) {
        return Frames.endingQuietly(pages.map(new CommandFrames()::of).concatMap(Flux::fromIterable, 0));
    }

    private static long commandId(String id) {
        Long number = Longs.tryParse(id);
        if (number == null) {
            throw Problem.notFound("command", id);
        }
        return number;
    }
}
