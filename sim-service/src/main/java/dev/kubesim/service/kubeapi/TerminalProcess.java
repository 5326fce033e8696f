package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.terminal.RemoteTerminal;
import dev.kubesim.service.tty.TerminalCall;
import java.time.Duration;
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** An exec or attach on a terminal, which the service echoes and edits as it does a tab's. */
final class TerminalProcess implements ExecProcess {
    /** The command starts once its window is known. kubectl says at once, and many libraries never do. */
    private static final Duration WINDOW_TIME = Duration.ofMillis(200);

    private final RemoteTerminal terminal;

    /** Answers the id of the terminal's viewer. */
    record Start(ClusterRequest request) implements Call<Long> {
        @Override
        public Answer<Long> serve(LiveSimulation lab) {
            ApiRequest awaiting = request.authenticatedBy(lab.simulation()).withQuery("awaitWindow", "true");
            return Answer.of(lab.terminals().openInPod(new Input.StartPodExec(request.actor(), awaiting)));
        }
    }

    private TerminalProcess(RemoteTerminal terminal) {
        this.terminal = terminal;
    }

    static Mono<ExecProcess> start(Passage passage) {
        return passage.session()
                .ask(new Start(passage.asked().asCreate()))
                .map(viewer -> new TerminalProcess(new RemoteTerminal(passage.session(), viewer)));
    }

    @Override
    public Flux<Output> output() {
        Mono<Void> starting = Mono.delay(WINDOW_TIME)
                .then(terminal.tell(new TerminalCall.KeepWindow(terminal.viewer())))
                .onErrorComplete();
        return terminal.views()
                .takeUntilOther(starting.then(Mono.never()))
                .map(view -> new Output(
                        view.bytes().isEmpty() ? List.of() : List.of(new Chunk(false, view.bytes())), view.exitCode()));
    }

    @Override
    public Mono<?> write(Bytes bytes) {
        return terminal.tell(new TerminalCall.Type(terminal.viewer(), bytes));
    }

    @Override
    public Mono<?> closeInput() {
        return terminal.tell(new TerminalCall.EndInput(terminal.viewer()));
    }

    @Override
    public Mono<?> resize(Window window) {
        return terminal.tell(new TerminalCall.Resize(terminal.viewer(), window));
    }

    @Override
    public Mono<?> leave() {
        return terminal.leave();
    }
}
