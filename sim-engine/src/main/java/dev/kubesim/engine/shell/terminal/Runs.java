package dev.kubesim.engine.shell.terminal;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Timers;
import dev.kubesim.engine.shell.process.EditRequest;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.Owner;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.TtyId;
import dev.kubesim.engine.shell.process.Userlands;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scripts that have not ended: their ids, their deadlines and their ends. */
final class Runs {
    static final String LISTENER = "terminal";

    private static final int TIMED_OUT = 124;

    private record Timeout(long firstId) {}

    private final Kernel kernel;
    private final Userlands userlands;
    private final Processes processes;
    private final Sessions sessions;
    private final Memory memory;
    private final Timers<Timeout> timeouts;
    private final List<Consumer<CommandExit>> exitListeners = new ArrayList<>();

    Runs(Kernel kernel, Userlands userlands, Processes processes, Sessions sessions, Memory memory) {
        this.kernel = kernel;
        this.userlands = userlands;
        this.processes = processes;
        this.sessions = sessions;
        this.memory = memory;
        timeouts = kernel.processTimers("shell.timeouts", Timeout.class, this::timeOut);
    }

    static Optional<Run.Tag> tagOf(Owner owner) {
        return owner.listener().equals(LISTENER) ? Optional.of(Run.Tag.parse(owner.tag())) : Optional.empty();
    }

    void onExit(Consumer<CommandExit> listener) {
        exitListeners.add(listener);
    }

    long nextId() {
        return memory.lastId + 1;
    }

    /** @param tty the pseudo-terminal that it is to lead, if any */
    Run begin(Launch launch, CommandRequest request, @Nullable TtyId tty, boolean isTyped) {
        Run run = new Run();
        run.tag = new Run.Tag(nextId(), request.terminal(), isTyped);
        run.timeoutMillis = request.timeoutMillis();
        run.tty = tty;
        Owner owner = new Owner(LISTENER, run.tag.text());
        run.leader = processes.start(tty == null ? launch : launch.on(tty), owner);
        if (tty != null && isTyped) {
            processes.ttys().setFrontend(tty, owner);
        }
        memory.runs.put(run.tag.firstId(), run);
        attach(run);
        return run;
    }

    /** Gives it a new id, under which its output and its end are reported. */
    void attach(Run run) {
        run.editor = null;
        run.id = ++memory.lastId;
        run.outputBytes = 0;
        run.outputBytesAtInput = 0;
        timeouts.setAfter(new Timeout(run.tag.firstId()), run.timeoutMillis);
    }

    /** Its command ends, and the script waits for the editor. */
    void detach(Run run, ProcessId editor, EditRequest edit) {
        run.editor = editor;
        report(run, 0, edit, Bytes.EMPTY, false);
    }

    Stream<Run> all() {
        return memory.runs.values().stream();
    }

    Optional<Run> of(Run.Tag tag) {
        return Optional.ofNullable(memory.runs.get(tag.firstId()));
    }

    /** Running, or in the editor. */
    Optional<Run> withId(long id) {
        return all().filter(run -> run.id == id).findFirst();
    }

    Optional<Run> attached(long commandId) {
        return withId(commandId).filter(Run::isAttached);
    }

    Run running(long commandId) {
        return attached(commandId).orElseThrow(() -> notRunning(commandId));
    }

    static NotFoundException notRunning(long commandId) {
        return new NotFoundException("command " + commandId + " is not running");
    }

    /** The line that has the terminal's screen. One that has been hung up on has it no more. */
    Optional<Run> typedIn(String terminal) {
        return all().filter(run -> run.tag.terminal().equals(terminal) && hasScreen(run))
                .findFirst();
    }

    void kill(Run run, int exitCode) {
        run.forcedExitCode = exitCode;
        processes.signalTree(run.leader, Signal.KILL);
    }

    /** Its first process has ended. */
    void end(Run run, int exitCode) {
        memory.runs.remove(run.tag.firstId());
        int code = run.forcedExitCode == null ? exitCode : run.forcedExitCode;
        Session session = sessions.get(run.tag.terminal());
        boolean hadScreen = hasScreen(run);
        Bytes unread = hadScreen ? processes.ttys().takeUnread(requireNonNull(run.tty)) : Bytes.EMPTY;
        boolean endsShell = run.tag.isTyped() && (!hadScreen || session.shell.hasLoggedOut());
        if (!endsShell) {
            session.shell.setStatus(code);
        } else if (hadScreen) {
            sessions.logOut(session);
        }
        if (run.tty != null && !run.tag.isTyped()) {
            processes.ttys().close(run.tty);
        } else if (!userlands.isInteractive(run.leader.userland())) {
            userlands.remove(run.leader.userland());
        }
        if (run.isAttached() || run.tag.isTyped()) {
            report(run, code, null, unread, endsShell);
        }
    }

    private boolean hasScreen(Run run) {
        return run.tag.isTyped() && run.tty != null;
    }

    private void timeOut(Timeout timeout) {
        if (processes.hasWorkDue()) {
            // A command that ends at its very deadline has not passed it.
            timeouts.setAt(timeout, kernel.now());
        } else {
            Optional.ofNullable(memory.runs.get(timeout.firstId())).ifPresent(run -> kill(run, TIMED_OUT));
        }
    }

    private void report(Run run, int exitCode, @Nullable EditRequest edit, Bytes unread, boolean endsShell) {
        timeouts.cancel(new Timeout(run.tag.firstId()));
        String terminal = run.tag.terminal();
        String prompt = run.tag.isTyped() ? sessions.prompts(terminal).primary() : sessions.plainPrompt(terminal);
        CommandExit exit =
                new CommandExit(run.id, Terminals.plainName(terminal), exitCode, prompt, edit, unread, endsShell);
        exitListeners.forEach(listener -> listener.accept(exit));
    }
}
