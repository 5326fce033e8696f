package dev.kubesim.engine.program.web;

import com.google.common.collect.Lists;
import dev.kubesim.engine.kernel.Weight;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import java.util.List;
import java.util.stream.IntStream;

/** How a server goes to the background, which ends a container whose first process it was. */
public final class Daemons {
    private Daemons() {}

    /**
     * Starts a copy of the process with this state. It lets go of the standard streams, but for those that its logs lead to.
     *
     * @param program its name in the table of programs
     */
    public static void detach(ProgramContext context, String program, Object state, List<String> logs) {
        Context process = context.process();
        if (process.isInit()) {
            return;
        }
        List<String> ends = logs.stream().map(process.files()::realPath).toList();
        Launch launch = Launch.of(
                        Lists.asList(process.name(), process.arguments().toArray(String[]::new)))
                .running(program)
                .withState(state)
                .weighing(Weight.of(state));
        int nothing = process.descriptors().openForWriting("/dev/null", true);
        IntStream.rangeClosed(0, 2)
                .filter(number -> ends.stream().noneMatch(end -> end.endsWith("/fd/" + number)))
                .forEach(number -> launch.withDescriptor(number, nothing));
        process.children().disown(process.children().spawn(launch));
    }
}
