package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.ProcessId;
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
        while (exitCodes.size() < children.size()) {
            ProcessId child = children.get(exitCodes.size());
            JobReports.tellDeath(child, shell);
            exitCodes.add(shell.context.takeExitCode(child).orElseThrow(() -> shell.suspend(Wait.child(child))));
        }
        finish(exitCodes, shell);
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
