package dev.kubesim.engine.shell.interpreter;

import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Descriptors;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.SavedText;
import java.util.List;

/** The builtins that decide what runs next. */
final class ControlBuiltins {
    private ControlBuiltins() {}

    static int exit(Interpreter shell, BuiltinFrame call) {
        shell.exit(status(shell, call));
        return Builtin.HANDED_OVER;
    }

    static int returnFromCall(Interpreter shell, BuiltinFrame call) {
        int status = status(shell, call);
        if (shell.calls().isEmpty() && shell.execution.outerCalls == 0) {
            throw new Options.UsageException("can only `return' from a function or sourced script");
        }
        while (!shell.execution.frames.isEmpty() && !(shell.top() instanceof Scope.Call)) {
            shell.pop();
        }
        shell.state.status = status;
        return Builtin.HANDED_OVER;
    }

    /** {@code break} and {@code continue}. */
    static int leaveLoop(Interpreter shell, BuiltinFrame call) {
        long enclosing = Lists.reverse(shell.execution.frames).stream()
                .takeWhile(frame -> !(frame instanceof Scope.Call function && function.isFunction()))
                .filter(Loop.class::isInstance)
                .count();
        long levels = Math.min(number(call, 1), enclosing);
        if (levels < 1) {
            shell.complain(call.name() + ": only meaningful in a `for', `while', or `until' loop");
            return 0;
        }
        while (!(shell.top() instanceof Loop) || --levels > 0) {
            shell.pop();
        }
        if (call.name().equals("break")) {
            shell.pop();
        } else {
            ((Loop) shell.top()).resume();
        }
        shell.state.status = 0;
        return Builtin.HANDED_OVER;
    }

    static int eval(Interpreter shell, BuiltinFrame call) {
        shell.replaceTop(ScriptFrame.of(String.join(" ", call.arguments())));
        return Builtin.HANDED_OVER;
    }

    static int source(Interpreter shell, BuiltinFrame call) {
        List<String> operands = call.options("").operands(1);
        String path = operands.get(0);
        Descriptors table = shell.context.descriptors();
        int descriptor = call.descriptor >= 0 ? call.descriptor : table.openForReading(path);
        if (!table.input(descriptor).isComplete()) {
            call.descriptor = descriptor;
            throw shell.suspend(Wait.input(descriptor, Wait.Need.ALL));
        }
        Bytes script = table.input(descriptor).read();
        table.close(descriptor);
        String text = SavedText.decode(script);
        shell.pop();
        shell.enterCall(new Scope.Call(
                path, false, operands.size() > 1 ? shell.state.arguments : null, shell.execution.scriptName));
        shell.state.arguments =
                operands.size() > 1 ? List.copyOf(operands.subList(1, operands.size())) : shell.state.arguments;
        shell.execution.scriptName = path;
        shell.push(ScriptFrame.of(text));
        return Builtin.HANDED_OVER;
    }

    static int exec(Interpreter shell, BuiltinFrame call) {
        List<String> command = call.options("").operands();
        if (command.isEmpty()) {
            if (call.isRedirected) {
                Lists.reverse(shell.execution.frames).stream()
                        .filter(RedirectFrame.class::isInstance)
                        .findFirst()
                        .ifPresent(frame -> ((RedirectFrame) frame).makePermanent(shell.context.descriptors()));
            }
            return 0;
        }
        shell.replaceTop(new Flow.ThenExit());
        new SimpleCommand(shell).runProgram(command, true);
        return Builtin.HANDED_OVER;
    }

    static int shift(Interpreter shell, BuiltinFrame call) {
        long count = number(call, 1);
        List<String> arguments = shell.state.arguments;
        shell.context.charge(4L * arguments.size());
        if (count < 0 || count > arguments.size()) {
            return 1;
        }
        shell.context.spend(arguments.size() / 64);
        shell.state.arguments = List.copyOf(arguments.subList((int) count, arguments.size()));
        return 0;
    }

    static int let(Interpreter shell, BuiltinFrame call) {
        long last = 0;
        for (String expression : call.arguments()) {
            last = Arithmetic.evaluate(expression, shell);
        }
        return last != 0 ? 0 : 1;
    }

    private static int status(Interpreter shell, BuiltinFrame call) {
        try {
            return (int) (number(call, shell.state.status) & 0xFF);
        } catch (Options.UsageException e) {
            shell.complain(call.name() + ": " + e.getMessage());
            return 2;
        }
    }

    private static long number(BuiltinFrame call, long absent) {
        return call.arguments().isEmpty()
                ? absent
                : Numbers.integer(call.arguments().get(0))
                        .orElseThrow(() ->
                                new Options.UsageException(call.arguments().get(0) + ": numeric argument required"));
    }
}
