package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotFoundException;
import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.commandlog.Until;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.terminal.AwaitOutput;
import dev.kubesim.service.terminal.CommandReader;
import java.time.Duration;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** An exec or attach with no terminal, whose bytes pass unchanged. A client that goes ends its input, and not the command. */
final class PipedProcess implements ExecProcess {
    /** A clock that moves on demand does so for this long, so that a command can finish with the input it was left. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final Passage passage;
    private final Session session;
    private final CommandReader reader;
    private final CommandLogs.Page first;
    private final boolean hasStdin;
    private volatile boolean isInputOpen;

    /** Whether the command has ended, or its id may now be another's. */
    private volatile boolean isGone;

    private PipedProcess(Passage passage, CommandReader reader, CommandLogs.Page first) {
        this.passage = passage;
        this.session = passage.session();
        this.reader = reader;
        this.first = first;
        hasStdin = passage.asked().asAdministrator().isOn("stdin");
        isInputOpen = hasStdin;
    }

    static Mono<ExecProcess> start(Passage passage, CommandReader reader) {
        return reader.start(
                        passage.session(),
                        new KubernetesCalls.Start(passage.asked().asCreate()))
                .map(first -> new PipedProcess(passage, reader, first));
    }

    @Override
    public Flux<Output> output() {
        return reader.follow(session, first, passage.lease())
                .doOnError(failure -> isGone = true)
                .map(this::outputOf);
    }

    @Override
    public Mono<?> write(Bytes bytes) {
        return give(bytes, false);
    }

    @Override
    public Mono<?> closeInput() {
        return give(Bytes.EMPTY, true);
    }

    @Override
    public Mono<?> resize(Window window) {
        return Mono.empty();
    }

    /** Interrupting the stream's end in the simulation leaves the command running in its container. */
    @Override
    public Mono<?> leave() {
        Mono<?> lingering =
                session.ask(new AwaitOutput(first.commandId(), 0, 0, Until.END)).timeout(LINGER);
        return closeInput()
                .then(Mono.defer(() -> hasStdin && !isGone ? lingering : Mono.empty()))
                .onErrorComplete()
                .then(Mono.defer(() -> isGone ? Mono.empty() : CommandReader.hangUp(session, first.commandId())));
    }

    /** Input for a process that has just ended is dropped, as a pipe would. */
    private Mono<?> give(Bytes bytes, boolean close) {
        if (!isInputOpen || isGone) {
            return Mono.empty();
        }
        isInputOpen = !close;
        return session.apply(new Input.WriteStdin(session.actor(), first.commandId(), bytes, close))
                .onErrorComplete(NotFoundException.class);
    }

    private Output outputOf(CommandLogs.Page page) {
        if (page.lostBytes() > 0) {
            throw Problem.tooManyRequests(page.loss());
        }
        isGone = page.exit() != null;
        return new Output(
                page.chunks().stream()
                        .map(chunk -> new Chunk(chunk.isError(), chunk.bytes()))
                        .toList(),
                page.exit() == null ? null : page.exit().exitCode());
    }
}
