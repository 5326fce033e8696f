package dev.kubesim.engine.node.streaming;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.ContainerRuntime;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.LaunchException;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.function.Supplier;

/** The local half of {@code kubectl cp}. As in the real one, the other half is the container's own {@code tar}. */
final class FileCopy {
    private FileCopy() {}

    static Step run(
            Context context, List<String> arguments, ContainerRuntime runtime, Supplier<ContainerRun> container) {
        String local = arguments.get(2);
        String remote = arguments.get(3);
        ObjectKey pod =
                arguments.size() < 6 ? new ObjectKey("", "") : new ObjectKey(arguments.get(4), arguments.get(5));
        List<String> flags = arguments.subList(4, arguments.size());
        try {
            if (arguments.get(0).equals("get")) {
                return context.state(Download.class)
                        .orElseGet(() ->
                                Download.start(context, container.get(), pod, remote, flags.contains("--retries")))
                        .run(context, remote, local);
            }
            return context.state(Upload.class)
                    .orElseGet(() -> Upload.start(
                            context,
                            container.get(),
                            local,
                            remote,
                            runtime.filesOf(container.get()).isDirectory(remote),
                            flags.contains("--no-preserve")))
                    .run(context, local);
        } catch (LaunchException refusal) {
            return ContainerStream.refuse(context, refusal, false);
        } catch (NotSimulatedException lack) {
            context.notice("kubectl cp: " + lack.getMessage());
        } catch (FileException refusal) {
            context.stderr()
                    .println("error: open " + refusal.path() + ": "
                            + Ascii.toLowerCase(refusal.reason().text().substring(0, 1))
                            + refusal.reason().text().substring(1));
        } catch (BadInputException refusal) {
            context.stderr().println("error: " + refusal.getMessage());
        }
        return new Step.Exit(Step.Exit.NOT_STARTED);
    }
}
