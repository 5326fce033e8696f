package dev.kubesim.engine.cluster;

import dev.kubesim.engine.shell.process.EditRequest;
import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.terminal.Terminals;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a frontend asks in order to edit lines, and to carry on after it has lost track. A terminal's name stands for its own
 * shell, and a command's id for whatever reads that command's innermost terminal. Asking changes nothing.
 */
public final class Screens {
    private final Terminals terminals;

    public Screens(Terminals terminals) {
        this.terminals = terminals;
    }

    static CommandUpdate.Edit describe(long id, EditRequest edit) {
        return new CommandUpdate.Edit(
                Long.toString(id),
                edit.fileName(),
                edit.content(),
                edit.editor(),
                edit.arguments(),
                edit.rc(),
                edit.source() == EditRequest.Source.NEW_FILE,
                edit.source() == EditRequest.Source.READ_ONLY_FILE);
    }

    public Reading reading(long commandId) {
        return terminals.keyboards().reading(commandId);
    }

    /** PS1, as the terminal's last line left it. */
    public String prompt(String terminal) {
        return terminals.shells().prompts(terminal).primary();
    }

    /** PS2. */
    public String continuation(String terminal) {
        return terminals.shells().prompts(terminal).continuation();
    }

    /** Whether the shell would run these lines, rather than prompt for more. */
    public boolean isComplete(String terminal, String text) {
        return terminals.shells().isWhole(terminal, text);
    }

    /** Whole words that could replace the line's last. */
    public List<String> complete(String terminal, String line) {
        return terminals.shells().complete(terminal, line);
    }

    public List<String> complete(long commandId, String line) {
        return terminals.shells().complete(commandId, line);
    }

    /** The oldest first. */
    public List<String> history(String terminal) {
        return terminals.shells().history(terminal);
    }

    public List<String> history(long commandId) {
        return terminals.shells().history(commandId);
    }

    /** The typed line that is running there. */
    public OptionalLong command(String terminal) {
        return terminals.keyboards().lineIn(terminal).filter(terminals::isRunning).stream()
                .mapToLong(id -> id)
                .findFirst();
    }

    /** The edit that the terminal's line waits for, as it was last saved. */
    public Optional<CommandUpdate.Edit> edit(String terminal) {
        return terminals
                .keyboards()
                .lineIn(terminal)
                .flatMap(id -> terminals.edits().pending(id).map(edit -> describe(id, edit)));
    }

    /** A file as the edit's own process finds it. */
    public String readBeside(String editId, String path) {
        return terminals.edits().readBeside(Commands.parseEditId(editId), path).text();
    }
}
