package dev.kubesim.engine.shell.utility.system;

import dev.kubesim.engine.shell.process.Applets;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Executable;
import dev.kubesim.engine.shell.process.Program;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.text.RealTool;
import dev.kubesim.engine.text.NotSimulatedException;

/** What BusyBox does when neither its name nor its first argument is an applet's. */
public final class BusyBox implements Program {
    private static final int NOT_FOUND = 127;

    @Override
    public Step run(Context context) {
        String wanted = !context.name().equals(Executable.BUSYBOX)
                ? context.name()
                : context.arguments().stream().findFirst().orElse("--help");
        switch (wanted) {
            case "--help" ->
                context.stdout()
                        .println(RealTool.BUSYBOX_BANNER + "\n\nCurrently defined functions:\n\t"
                                + String.join(", ", Applets.FOLDERS.keySet()));
            case "--list" -> Applets.FOLDERS.keySet().forEach(context.stdout()::println);
            case "--list-full", "--install", "--show" -> throw new NotSimulatedException(wanted + " is not simulated");
            default -> {
                context.stderr().println(wanted + ": applet not found");
                return Step.exit(NOT_FOUND);
            }
        }
        return Step.exit(0);
    }
}
