package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.shell.interpreter.CommandHistory;
import dev.kubesim.engine.shell.interpreter.Prompts;
import dev.kubesim.engine.shell.interpreter.ShellProgram;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a line editor asks of the shell that it edits for: a terminal's own, or one that a command has at its prompt. */
public final class Shells {
    private final Kernel kernel;
    private final Sessions sessions;
    private final Keyboards keyboards;
    private final Processes processes;

    Shells(Kernel kernel, Sessions sessions, Keyboards keyboards, Processes processes) {
        this.kernel = kernel;
        this.sessions = sessions;
        this.keyboards = keyboards;
        this.processes = processes;
    }

    public Prompts prompts(String terminal) {
        return sessions.prompts(terminal);
    }

    /** One that is too much to parse is whole: running it says so. */
    public boolean isWhole(String terminal, String text) {
        try {
            return kernel.meter()
                    .limited(() -> sessions.get(terminal)
                            .shell
                            .takesAsWhole(text.endsWith("\n") ? text : text + "\n", kernel.meter()));
        } catch (Work.Exceeded e) {
            return true;
        }
    }

    /** The words that could stand in place of the line's last word, which may be empty. */
    public List<String> complete(String terminal, String line) {
        Session session = sessions.get(terminal);
        return new Completion(
                        session.shell,
                        sessions.files(session.login, session.shell.directory()),
                        session.login::applyTo,
                        processes)
                .of(line);
    }

    public List<String> complete(long commandId, String line) {
        return askReader(
                commandId,
                process -> ShellProgram.stateOf(process)
                        .map(shell -> new Completion(
                                        shell,
                                        process.files(),
                                        launch -> launch.on(process.userland()).asUser(process.user()),
                                        processes)
                                .of(line)));
    }

    public List<String> history(String terminal) {
        return sessions.get(terminal).history.commands();
    }

    public List<String> history(long commandId) {
        return askReader(commandId, process -> ShellProgram.historyOf(process).map(CommandHistory::commands));
    }

    private List<String> askReader(long commandId, Function<Context, Optional<List<String>>> question) {
        return keyboards
                .reader(commandId)
                .flatMap(reader -> processes.visit(reader, question))
                .orElse(List.of());
    }
}
