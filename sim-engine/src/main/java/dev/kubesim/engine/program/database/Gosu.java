package dev.kubesim.engine.program.database;

import dev.kubesim.engine.node.runtime.ContainerProgram;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.files.Accounts;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Step;
import java.util.List;

/** {@code gosu USER COMMAND}, with which the images' scripts stop being root. */
public final class Gosu implements ContainerProgram {
    @Override
    public Step run(ProgramContext context) {
        Context process = context.process();
        List<String> arguments = process.arguments();
        return Failure.reporting(process, () -> {
            if (arguments.size() < 2) {
                throw new Failure("Usage: gosu user-spec command [args]");
            }
            String name = arguments.get(0).replaceFirst(":.*", "");
            if (Accounts.of(process.files()).uid(name).isEmpty()) {
                throw new Failure("error: failed switching to \"" + name + "\": unable to find user " + name
                        + ": no matching entries in passwd file");
            }
            Entrypoints.become(process, name);
            return Entrypoints.exec(arguments.subList(1, arguments.size()));
        });
    }
}
