package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.LaunchException;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.syntax.Word;
import dev.kubesim.engine.shell.text.Quotes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Starts a command that is a name and its arguments: a function, a builtin or a program. */
final class SimpleCommand {
    private final Interpreter shell;

    SimpleCommand(Interpreter shell) {
        this.shell = shell;
    }

    void start(Command.Simple command) {
        shell.execution.line = command.line();
        Expander expander = shell.expander();
        List<String> words = expander.fields(command.words());
        List<RedirectFrame.Expanded> redirects = RedirectFrame.expand(command.redirects(), expander, shell);
        Map<String, Variable> prefix = assign(command.assignments(), expander, !words.isEmpty());
        trace(prefix, words);
        shell.pop();
        if (!RedirectFrame.enter(redirects, shell)) {
            if (!words.isEmpty() && RealBuiltins.isSpecial(words.get(0), shell.dialect())) {
                shell.abort(shell.state.status);
            }
            return;
        } else if (words.isEmpty()) {
            shell.report(shell.execution.substitutions.exitCode());
            return;
        }
        if (!prefix.isEmpty()) {
            shell.state.variables.enterScope();
            shell.push(new Scope.Prefix());
            prefix.forEach((name, variable) -> {
                shell.state.variables.makeLocal(name);
                shell.state.variables.put(name, variable.withFlag('x', true));
            });
        }
        Command.Definition function = shell.state.functions.get(words.get(0));
        if (function != null) {
            call(function, words);
        } else {
            run(words, expander.arrayArguments(), !redirects.isEmpty());
        }
    }

    /** Runs a builtin or a program, but no function. */
    void run(List<String> words, Map<String, Assigner.ArrayValue> arrays, boolean isRedirected) {
        if (RealBuiltins.exists(words.get(0), shell.dialect())) {
            shell.push(BuiltinFrame.of(words, arrays, isRedirected));
        } else {
            runProgram(words, shell.isLastCommand(), "");
        }
    }

    void runProgram(List<String> words, boolean replacesShell, String builtin) {
        shell.context.charge(2 * shell.state.nanosToCopy());
        Launch launch = Launch.of(words).withEnvironment(shell.state.variables.exported());
        String name = words.get(0);
        if (replacesShell && Executable.canStart(shell.context, words, shell.state.variables.value("PATH"))) {
            throw new Suspension(Step.replaceWith(launch));
        }
        try {
            shell.push(JobControl.await(
                    List.of(shell.context.children().spawn(JobControl.place(launch, List.of(), shell))), shell));
        } catch (LaunchException e) {
            shell.complain(
                    shell.dialect().isBash() ? "" : builtin,
                    name + ": "
                            + switch (e.reason()) {
                                case NOT_FOUND ->
                                    !shell.dialect().isBash()
                                                    || FilePaths.name(shell.state.name)
                                                            .equals("sh")
                                            ? "not found"
                                            : shell.context.files().exists(name) && name.contains("/")
                                                    ? "cannot execute: required file not found"
                                                    : name.contains("/")
                                                            ? "No such file or directory"
                                                            : "command not found";
                                case NOT_EXECUTABLE -> "Permission denied";
                                case IS_DIRECTORY -> shell.dialect().isBash() ? "Is a directory" : "Permission denied";
                                case UNAVAILABLE -> e.getMessage();
                            });
            shell.report(e.exitCode());
        }
    }

    private void call(Command.Definition function, List<String> words) {
        shell.enterCall(new Scope.Call(function.name(), true, shell.state.arguments, shell.execution.scriptName));
        shell.state.variables.enterScope();
        shell.state.arguments = List.copyOf(words.subList(1, words.size()));
        shell.start(function.body());
    }

    /** Each assignment sees those before it. Before a command they are then taken back, and returned for its scope. */
    private Map<String, Variable> assign(List<Word.Assignment> assignments, Expander expander, boolean areTemporary) {
        Variables variables = shell.state.variables;
        Map<String, Variable> before = new LinkedHashMap<>();
        Map<String, Variable> after = new LinkedHashMap<>();
        for (Word.Assignment assignment : assignments) {
            before.putIfAbsent(assignment.name(), variables.get(assignment.name()));
            shell.assigner().perform(assignment, expander);
            after.put(assignment.name(), variables.get(assignment.name()));
        }
        if (areTemporary) {
            before.forEach(variables::put);
        }
        return after;
    }

    private void trace(Map<String, Variable> assigned, List<String> words) {
        if (shell.state.is(ShellOption.XTRACE)) {
            String mark = "+".repeat(shell.dialect().isBash() ? shell.execution.subshellDepth : 0)
                    + shell.state.variables.value("PS4", "+ ");
            UnaryOperator<String> quote = shell.dialect()
                    .<UnaryOperator<String>>choose(Quotes::singleIfNeeded, Quotes::almquistIfNeeded, word -> word);
            Output stderr = shell.context.stderr();
            shell.context.charge(assigned.values().stream()
                    .mapToLong(variable -> 10 * variable.size())
                    .sum());
            List<String> shown = new ArrayList<>();
            assigned.forEach(
                    (name, variable) -> shown.add(name + "=" + quote.apply(String.join(" ", variable.values()))));
            if (!words.isEmpty()) {
                shown.add(words.stream().map(quote).collect(Collectors.joining(" ")));
            }
            // Only bash gives each assignment a line of its own.
            if (!shown.isEmpty()) {
                stderr.println(mark + String.join(shell.dialect().isBash() ? "\n" + mark : " ", shown));
            }
        }
    }
}
