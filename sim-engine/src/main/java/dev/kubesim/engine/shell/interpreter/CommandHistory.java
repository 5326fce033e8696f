package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;

/** The commands that were typed into one shell. */
public final class CommandHistory {
    /** What the builtin starts. */
    public static final String PROGRAM = "history";

    private static final int MAX_COMMANDS = 500;
    private static final int MAX_COMMAND_LENGTH = 16 * 1024;
    private static final int MAX_CHARACTERS = 64 * 1024;

    private final List<String> commands = new ArrayList<>();
    /** How many have dropped out. */
    private int forgotten;

    /** The oldest first. */
    public List<String> commands() {
        return List.copyOf(commands);
    }

    /** The number that the first of them goes by. */
    public int firstNumber() {
        return forgotten + 1;
    }

    public int nextNumber() {
        return firstNumber() + commands.size();
    }

    public void clear() {
        commands.clear();
        forgotten = 0;
    }

    /** @param control as bash's {@code HISTCONTROL} */
    public void remember(String typed, String control) {
        String command = Texts.truncate(typed.strip(), MAX_COMMAND_LENGTH, "...");
        boolean ignoresBoth = control.contains("ignoreboth");
        if (command.isEmpty()
                || (typed.startsWith(" ") && (ignoresBoth || control.contains("ignorespace")))
                || (command.equals(Iterables.getLast(commands, ""))
                        && (ignoresBoth || control.contains("ignoredups")))) {
            return;
        }
        if (control.contains("erasedups")) {
            commands.removeIf(command::equals);
        }
        commands.add(command);
        int characters = 0;
        for (String kept : commands) {
            characters += kept.length();
        }
        while (commands.size() > MAX_COMMANDS || characters > MAX_CHARACTERS) {
            characters -= commands.remove(0).length();
            forgotten++;
        }
    }
}
