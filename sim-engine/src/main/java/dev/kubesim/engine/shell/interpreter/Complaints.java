package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.syntax.Dialect;
import java.util.List;

/**
 * How each shell starts a message. For a {@code cd} that fails on the third line of run.sh:
 *
 * <pre>
 * bash   run.sh: line 3: cd: ...
 * ash    run.sh: cd: line 3: ...
 * dash   run.sh: 3: cd: ...
 * </pre>
 */
final class Complaints {
    /** In ash these are BusyBox's applets, which know of no script. */
    private static final List<String> APPLETS = List.of("[", "[[", "test", "printf", "kill", "echo", "ulimit");

    private Complaints() {}

    /** @param builtin the one that complains, or "" */
    static String prefix(Interpreter shell, String builtin) {
        Execution execution = shell.execution;
        String name = shell.state.name;
        if (shell.dialect().isBash()) {
            String file = execution.scriptName.isEmpty() ? name : execution.scriptName;
            boolean hasLine = !execution.scriptName.isEmpty() || execution.namesLines;
            return file + (hasLine ? ": line " + execution.line : "") + ": " + labelled(builtin);
        }
        String command = builtin.isEmpty() ? enclosingCommand(shell) : builtin;
        if (shell.dialect().isDash()) {
            return name + ": " + execution.line + ": " + labelled(command);
        }
        boolean isNamed = execution.namesLines;
        if (APPLETS.contains(builtin)) {
            return (isNamed ? "sh" : FilePaths.name(name)) + ": ";
        }
        boolean isNumbered = (isNamed || !command.isEmpty()) && !execution.isInteractive;
        return name + ": " + labelled(command) + (isNumbered ? "line " + line(shell) + ": " : "");
    }

    /** ash counts the lines of a {@code -c} from 0. */
    static int line(Interpreter shell) {
        boolean startsAtZero =
                shell.dialect() == Dialect.ASH && shell.execution.scriptName.isEmpty() && !shell.readsStandardInput();
        return shell.execution.line - (startsAtZero ? 1 : 0);
    }

    /** Why a redirection or {@code .} could not open or create a file. */
    static String cannot(String verb, String path, FileException.Reason reason, Dialect dialect) {
        boolean isAbsent = reason == FileException.Reason.NOT_FOUND || reason == FileException.Reason.NOT_DIRECTORY;
        boolean creates = verb.equals("create");
        return dialect.choose(
                path + ": " + reason.text(),
                "can't " + verb + " " + path + ": "
                        + (!isAbsent ? reason.text() : creates ? "nonexistent directory" : "no such file"),
                "cannot " + verb + " " + path + ": "
                        + (!isAbsent ? reason.text() : creates ? "Directory nonexistent" : "No such file"));
    }

    /** The same for a script. */
    static String cannotRead(String path, FileException.Reason reason, Dialect dialect) {
        return dialect == Dialect.ASH
                ? "can't open '" + path + "': " + reason.text()
                : cannot("open", path, reason, dialect);
    }

    /** The {@code eval} or the sourced file that it is in, or "". */
    private static String enclosingCommand(Interpreter shell) {
        for (Frame frame : Lists.reverse(shell.execution.frames)) {
            if (frame instanceof Scope.Eval) {
                return "eval";
            } else if (frame instanceof Scope.Call call && !call.isFunction()) {
                return call.name();
            }
        }
        return "";
    }

    private static String labelled(String command) {
        return command.isEmpty() ? "" : command + ": ";
    }
}
