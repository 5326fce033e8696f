package dev.kubesim.service.kubeapi;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.cluster.Input;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LiveSimulation;
import dev.kubesim.service.terminal.RemoteTerminal;
import dev.kubesim.service.tty.TerminalCall;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** An exec or attach on a terminal, which the service echoes and edits as it does a tab's. */
final class TerminalProcess implements ExecProcess {
    /** The command starts once its window is known. kubectl says at once, and many libraries never do. */
    private static final Duration WINDOW_TIME = Duration.ofMillis(200);

    private final RemoteTerminal terminal;

    /** Ctrl-D would end the container's own shell, where a client that attached only goes. */
    private final boolean detaches;

    /** Answers the id of the terminal's viewer. */
    record Start(ClusterRequest request) implements Call<Long> {
        @Override
        public Answer<Long> serve(LiveSimulation lab) {
            ApiRequest awaiting = request.authenticatedBy(lab.simulation()).withQuery("awaitWindow", "true");
            return Answer.of(lab.terminals().openInPod(new Input.StartPodExec(request.actor(), awaiting)));
        }
    }

    private TerminalProcess(RemoteTerminal terminal, boolean detaches) {
        this.detaches = detaches;
        this.terminal = terminal;
    }

    static Mono<ExecProcess> start(Passage passage) {
        ApiRequest request = passage.asked().asAdministrator();
        boolean detaches = request.path().endsWith("/attach") && request.isOn("stdin");
        return passage.session()
                .ask(new Start(passage.asked().asCreate()))
                .map(viewer -> new TerminalProcess(new RemoteTerminal(passage.session(), viewer), detaches));
    }

    @Override
    public Flux<Output> output() {
        Mono<Void> starting = Mono.delay(WINDOW_TIME)
                .then(terminal.tell(new TerminalCall.KeepWindow(terminal.viewer())))
                .onErrorComplete();
        return terminal.views()
                .takeUntilOther(starting.then(Mono.never()))
                .map(view -> new Output(
                        view.bytes().isEmpty() ? List.of() : List.of(new Chunk(false, view.bytes())),
                        reported(view.exitCode())));
    }

    /** Detaching hangs up on the stream, which is no failure. */
    private @Nullable Integer reported(@Nullable Integer exitCode) {
        return detaches && Objects.equals(exitCode, Signal.HUP.exitCode()) ? Integer.valueOf(0) : exitCode;
    }

    @Override
    public Mono<?> write(Bytes bytes) {
        return terminal.tell(new TerminalCall.Type(terminal.viewer(), bytes));
    }

    @Override
    public Mono<?> closeInput() {
        return terminal.tell(new TerminalCall.EndInput(terminal.viewer(), detaches));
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
