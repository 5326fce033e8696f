package dev.kubesim.engine.shell;

import com.google.common.base.Suppliers;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.Processes;
import dev.kubesim.engine.shell.process.ProgramTable;
import dev.kubesim.engine.shell.process.Userlands;
import dev.kubesim.engine.shell.terminal.Terminals;

/** The shell of one simulation. Register programs and listeners right after building it, before any step. */
public final class Shell {
    private final ProgramTable programs = new ProgramTable(StandardPrograms.TABLE);
    private final Volumes volumes;
    private final Userlands userlands;
    private final Processes processes;
    private final Terminals terminals;

    public Shell(Kernel kernel) {
        volumes = new Volumes(kernel);
        userlands = new Userlands(kernel, volumes);
        processes = new Processes(kernel, userlands, programs);
        terminals = new Terminals(kernel, userlands, processes);
        userlands.useTerminalImage(Suppliers.memoize(() -> TerminalImage.BASE
                .extend()
                .programs(programs.namesAddedToTerminal())
                .build()));
    }

    /** Makes what a new simulation starts with. */
    public void bootstrap() {
        terminals.bootstrap();
    }

    public ProgramTable programs() {
        return programs;
    }

    public Volumes volumes() {
        return volumes;
    }

    public Userlands userlands() {
        return userlands;
    }

    public Processes processes() {
        return processes;
    }

    public Terminals terminals() {
        return terminals;
    }
}
