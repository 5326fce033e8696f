package dev.kubesim.engine.shell;

import dev.kubesim.engine.shell.interpreter.ShellProgram;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The shell's tables, for tests that must cover every row. */
public final class ShellTables {
    private ShellTables() {}

    public static Map<String, List<String>> optionsByCommand() {
        Map<String, List<String>> commands = new TreeMap<>();
        ShellProgram.builtins().keySet().forEach(name -> commands.put(name, List.of()));
        StandardPrograms.UTILITIES.forEach(utility -> commands.put(utility.name(), utility.optionNames()));
        return commands;
    }
}
