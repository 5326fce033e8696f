package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.process.ControllingTty;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Numbers;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks up what a name after a dollar sign stands for. */
final class Parameters {
    private static final int RANDOM_BOUND = 32_768;

    /** The variables that bash makes up, and those of them that ash does. */
    private static final ImmutableSet<String> BASH_NAMES = ImmutableSet.of(
            "BASHPID",
            "BASH_SOURCE",
            "EPOCHSECONDS",
            "EUID",
            "FUNCNAME",
            "HOSTNAME",
            "LINENO",
            "PIPESTATUS",
            "RANDOM",
            "SECONDS",
            "UID");

    private static final ImmutableSet<String> ASH_NAMES =
            ImmutableSet.of("EPOCHSECONDS", "FUNCNAME", "HOSTNAME", "LINENO", "RANDOM");

    private Parameters() {}

    static Variable get(String name, Interpreter shell) {
        ShellState state = shell.state;
        Variable stored = state.variables.get(name);
        if (BASH_NAMES.contains(name) && !state.dialect.choose(true, ASH_NAMES.contains(name), false)) {
            return stored;
        } else if (name.equals("SECONDS")) {
            return scalar((shell.context.now() - state.startMillis) / 1000);
        } else if (name.equals("RANDOM")) {
            return scalar(shell.context.random().nextInt(RANDOM_BOUND));
        } else if (!stored.equals(Variable.UNSET)) {
            return stored;
        } else if (Names.isDigit(name.charAt(0))) {
            long position = Numbers.integer(name).orElse(Long.MAX_VALUE);
            return position > state.arguments.size()
                    ? Variable.UNSET
                    : scalar(position == 0 ? state.name : state.arguments.get((int) position - 1));
        }
        shell.context.charge(name.equals("@") || name.equals("*") ? 150L * state.arguments.size() : 0);
        return switch (name) {
            case "@", "*" -> Variable.UNSET.withValues(state.arguments);
            case "#" -> scalar(state.arguments.size());
            case "?", "PIPESTATUS" -> scalar(state.status);
            case "$" -> scalar(state.pid);
            case "!" -> state.lastBackgroundPid == 0 ? Variable.UNSET : scalar(state.lastBackgroundPid);
            case "-" ->
                scalar(state.options.stream()
                                .map(option -> String.valueOf(option.letter).strip())
                                .collect(Collectors.joining())
                        + (shell.controlsJobs() ? "im" : ""));
            case "COLUMNS", "LINES" ->
                shell.context
                        .tty()
                        .filter(tty -> state.dialect.isBash() && (shell.controlsJobs() || state.prompts != null))
                        .flatMap(ControllingTty::window)
                        .map(window -> scalar(name.equals("LINES") ? window.rows() : window.columns()))
                        .orElse(Variable.UNSET);
            case "BASHPID" -> scalar(shell.context.id().pid());
            case "BASH_SOURCE" ->
                shell.execution.scriptName.isEmpty() ? Variable.UNSET : scalar(shell.execution.scriptName);
            case "EPOCHSECONDS" -> scalar(shell.context.now() / 1000);
            case "FUNCNAME" ->
                Variable.UNSET.withValues(shell.calls().stream()
                        .filter(Scope.Call::isFunction)
                        .map(Scope.Call::name)
                        .toList());
            case "HOSTNAME" -> scalar(shell.context.hostname());
            case "LINENO" -> scalar(Complaints.line(shell));
            case "PPID" ->
                scalar(shell.context.listProcesses().stream()
                        .filter(process -> process.id().pid() == state.pid)
                        .mapToInt(Processes.Listing::parentPid)
                        .findFirst()
                        .orElse(0));
            case "UID", "EUID" -> scalar(shell.context.user().uid());
            default -> Variable.UNSET;
        };
    }

    static @Nullable String element(Variable variable, String subscript, Interpreter shell) {
        return variable.keyed() != null
                ? variable.keyed().get(subscript)
                : variable.asIndexed().get(index(variable, subscript, shell));
    }

    /** A negative index counts from the end. */
    static long index(Variable variable, String subscript, Interpreter shell) {
        long index = Arithmetic.evaluate(subscript, shell);
        return index < 0 && !variable.asIndexed().isEmpty()
                ? variable.asIndexed().lastKey() + 1 + index
                : index;
    }

    private static Variable scalar(Object value) {
        return Variable.UNSET.withValue(value.toString());
    }
}
