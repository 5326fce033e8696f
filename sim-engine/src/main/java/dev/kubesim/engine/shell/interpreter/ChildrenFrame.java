package dev.kubesim.engine.shell.interpreter;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Wait;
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
            exitCodes.add(shell.context.takeExitCode(child).orElseThrow(() -> shell.suspend(Wait.child(child))));
        }
        int status = exitCodes.get(exitCodes.size() - 1);
        if (shell.state.is(ShellOption.PIPEFAIL)) {
            status = Lists.reverse(exitCodes).stream()
                    .filter(code -> code != 0)
                    .findFirst()
                    .orElse(0);
        }
        shell.finish(status);
        shell.state.variables.put("PIPESTATUS", Variable.UNSET.withValues(Lists.transform(exitCodes, String::valueOf)));
    }
}
