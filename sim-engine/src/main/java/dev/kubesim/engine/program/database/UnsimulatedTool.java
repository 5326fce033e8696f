package dev.kubesim.engine.program.database;

import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Step;

/** A tool that the real image has. It says that it is not simulated, where "not found" would look like a mistake. */
public final class UnsimulatedTool implements ContainerProgram {
    @Override
    public Step run(ProgramContext context) {
        context.notice(context.process().name() + " is not simulated");
        return Step.exit(1);
    }
}
