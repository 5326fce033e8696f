package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.syntax.Command;
import dev.kubesim.engine.shell.syntax.Parser;
import dev.kubesim.engine.shell.syntax.SyntaxException;
import dev.kubesim.engine.text.BadInputException;

/** {@code export -f}. As in bash, a function travels to other shells in a variable that no script can name. */
final class ExportedFunctions {
    private static final String PREFIX = "BASH_FUNC_";

    private ExportedFunctions() {}

    static void export(String name, boolean isExported, ShellState state) {
        Command.Definition function = state.functions.get(name);
        if (function == null) {
            throw new BadInputException(name + ": not a function");
        }
        state.variables.put(variableOf(name), isExported ? Variable.exported(function.source()) : Variable.UNSET);
    }

    /** Follows a function that has been defined again, or removed. */
    static void refresh(String name, ShellState state) {
        if (state.variables.value(variableOf(name)) == null) {
            return;
        } else if (state.functions.containsKey(name)) {
            export(name, true, state);
        } else {
            state.variables.put(variableOf(name), Variable.UNSET);
        }
    }

    /** Defines what the environment carries. Nothing in it is run. */
    static void inherit(Context context, ShellState state) {
        context.environment().forEach((variable, source) -> {
            if (!variable.startsWith(PREFIX)) {
                return;
            }
            context.spendOnBytes(8L * source.length());
            try {
                if (new Parser(source, 0, 1, ImmutableMap.of(), state.dialect, context)
                                        .next()
                                        .orElse(Command.NOTHING)
                                instanceof Command.Definition function
                        && variable.equals(variableOf(function.name()))) {
                    state.functions.put(function.name(), function);
                }
            } catch (SyntaxException e) {
                context.stderr().println(context.name() + ": error importing function definition from " + variable);
            }
        });
    }

    private static String variableOf(String function) {
        return PREFIX + function + "%%";
    }
}
