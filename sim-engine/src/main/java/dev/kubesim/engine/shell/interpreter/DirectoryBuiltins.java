package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The builtins about where the shell is, and the mask for the files it makes. */
final class DirectoryBuiltins {
    private static final int MAX_STACK = 1000;

    private DirectoryBuiltins() {}

    static int cd(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("L P");
        if (options.operands().size() > 1 && shell.dialect().isBash()) {
            throw new BadInputException("too many arguments");
        }
        boolean goesBack = options.operands().equals(List.of("-"));
        String variable = goesBack ? "OLDPWD" : "HOME";
        String target = goesBack || options.operands().isEmpty()
                ? shell.state.variables.value(variable)
                : options.operands().get(0);
        if (target == null) {
            throw new BadInputException(variable + " not set");
        }
        change(options.has("P") ? shell.context.files().realPath(target) : target, shell);
        if (goesBack) {
            shell.context.stdout().println(shell.state.directory);
        }
        return 0;
    }

    static int pwd(Interpreter shell, BuiltinFrame call) {
        shell.context
                .stdout()
                .println(call.options("L P").has("P") ? shell.context.files().realPath(".") : shell.state.directory);
        return 0;
    }

    static int pushd(Interpreter shell, BuiltinFrame call) {
        String previous = shell.state.directory;
        if (shell.state.directoryStack.size() >= MAX_STACK) {
            throw new BadInputException("the stack holds at most " + MAX_STACK + " directories");
        }
        change(call.options("").operands(1, 1).get(0), shell);
        shell.state.directoryStack = Stream.concat(Stream.of(previous), shell.state.directoryStack.stream())
                .toList();
        return dirs(shell, call);
    }

    static int popd(Interpreter shell, BuiltinFrame call) {
        call.options("").operands(0, 0);
        change(
                shell.state.directoryStack.stream()
                        .findFirst()
                        .orElseThrow(() -> new BadInputException("directory stack empty")),
                shell);
        shell.state.directoryStack = shell.state.directoryStack.stream().skip(1).toList();
        return dirs(shell, call);
    }

    static int dirs(Interpreter shell, BuiltinFrame call) {
        call.options("");
        shell.context
                .stdout()
                .println(Stream.concat(Stream.of(shell.state.directory), shell.state.directoryStack.stream())
                        .map(directory -> Prompts.abbreviate(directory, shell.state.variables.value("HOME", "")))
                        .collect(Collectors.joining(" ")));
        return 0;
    }

    static int umask(Interpreter shell, BuiltinFrame call) {
        Options options = call.options("S");
        List<String> operands = options.operands(0, 1);
        if (operands.isEmpty()) {
            int mask = shell.state.umask;
            shell.context
                    .stdout()
                    .println(
                            options.has("S")
                                    ? "u=" + allowedBy(mask >> 6) + ",g=" + allowedBy(mask >> 3) + ",o="
                                            + allowedBy(mask)
                                    : Strings.padStart(Integer.toOctalString(mask), 4, '0'));
            return 0;
        }
        Integer mask = com.google.common.primitives.Ints.tryParse(operands.get(0), 8);
        if (mask == null) {
            throw Names.isDigit((operands.get(0) + " ").charAt(0))
                    ? new BadInputException(shell.dialect()
                            .choose(
                                    operands.get(0) + ": octal number out of range",
                                    "illegal mode: " + operands.get(0),
                                    "Illegal number: " + operands.get(0)))
                    : new NotSimulatedException("a mask in letters is not simulated");
        }
        shell.state.umask = mask & 0777;
        shell.context.setUmask(shell.state.umask);
        return 0;
    }

    private static String allowedBy(int mask) {
        return ((mask & 4) == 0 ? "r" : "") + ((mask & 2) == 0 ? "w" : "") + ((mask & 1) == 0 ? "x" : "");
    }

    private static void change(String target, Interpreter shell) {
        shell.context.charge(30L * target.length());
        String directory = FilePaths.absolute(shell.state.directory, target);
        try {
            shell.context.files().stat(FilePaths.join(directory, "."));
        } catch (FileException e) {
            String reason = ": " + e.reason().text();
            throw new BadInputException(
                    shell.dialect().choose(target + reason, "can't cd to " + target + reason, "can't cd to " + target),
                    e);
        }
        shell.state.variables.put("OLDPWD", Variable.exported(shell.state.directory));
        shell.state.variables.set("PWD", directory);
        shell.state.directory = directory;
        shell.context.changeDirectory(directory);
    }
}
