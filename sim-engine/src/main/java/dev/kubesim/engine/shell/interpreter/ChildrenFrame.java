package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Signal;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.shell.syntax.Dialect;
import java.util.ArrayList;
import java.util.List;

/** Waits for a command, a subshell or all the stages of a pipeline. */
@JsonTypeName("children")
final class ChildrenFrame implements Frame {

    private final List<ProcessId> children = new ArrayList<>();
    private final List<Integer> exitCodes = new ArrayList<>();

    static ChildrenFrame of(List<ProcessId> children) {
        ChildrenFrame frame = new ChildrenFrame();
        frame.children.addAll(children);
        return frame;
    }

    @Override
    public void step(Interpreter shell) {
        Context context = shell.context;
        boolean defers = defersInterrupt(shell);
        if (defers) {
            context.signals().trap(Signal.INT);
        }
        while (exitCodes.size() < children.size()) {
            ProcessId child = children.get(exitCodes.size());
            JobReports.tellDeath(child, shell);
            exitCodes.add(
                    shell.context.children().takeExitCode(child).orElseThrow(() -> shell.suspend(Wait.child(child))));
        }
        if (defers) {
            context.signals().restoreDefault(Signal.INT);
            // bash goes on if the command has made its own use of Ctrl-C.
            if (context.signals().take(Signal.INT)
                    && (!shell.dialect().isBash() || exitCodes.contains(Signal.INT.exitCode()))) {
                context.signals().send(context.id(), Signal.INT);
            }
        }
        finish(exitCodes, shell);
    }

    /** On a terminal, a script's shell outlives Ctrl-C for as long as its command does. */
    static boolean defersInterrupt(Interpreter shell) {
        return shell.context.tty().isPresent()
                && !shell.controlsJobs()
                && !shell.context.signals().ignores(Signal.INT)
                && !shell.execution.traps.containsKey("INT")
                && !shell.execution.traps.containsKey("EXIT");
    }

    /** Ends the top frame as a pipeline whose stages had these codes. */
    static void finish(List<Integer> exitCodes, Interpreter shell) {
        int status = exitCodes.get(exitCodes.size() - 1);
        if (shell.state.is(ShellOption.PIPEFAIL)) {
            status = Lists.reverse(exitCodes).stream()
                    .filter(code -> code != 0)
                    .findFirst()
                    .orElse(0);
        }
        shell.finish(status);
        if (shell.has(Dialect.Feature.ARRAYS)) {
            shell.state.variables.put(
                    "PIPESTATUS", Variable.UNSET.withValues(Lists.transform(exitCodes, String::valueOf)));
        }
    }
}
