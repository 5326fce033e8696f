package dev.kubesim.engine.kubectl.pods;

import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.cli.Failure;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Launch;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Opens a stream into a container: the API server authorises it, and names the command that carries it. */
final class Streams {
    private Streams() {}

    static ApiRequest request(Invocation invocation, ObjectKey pod, String subresource, String container) {
        return invocation
                .client()
                .request("POST", Client.path(Kinds.POD, pod, subresource))
                .withQuery("container", container);
    }

    /** A terminal is asked for only if there is one at this end. */
    static ApiRequest withInput(Invocation invocation, ApiRequest request, boolean stdin, boolean tty, boolean quiet) {
        Context context = invocation.context();
        boolean isRedirected = context.tty().isPresent() && !isOnTerminal(context);
        if (stdin && tty && isRedirected && !quiet) {
            invocation.remark("Unable to use a TTY - input is not a terminal or the right kind of file");
        }
        return request.withQuery("stdin", String.valueOf(stdin))
                .withQuery("tty", String.valueOf(stdin && tty && context.hasTty() && !isRedirected));
    }

    /** Whether a person types its input on a screen. */
    static boolean isOnTerminal(Context context) {
        return context.tty().filter(tty -> tty.isReadBy(0)).isPresent();
    }

    static List<String> open(Invocation invocation, ApiRequest request) {
        try {
            return invocation.client().send(request).strings("command");
        } catch (ApiException refusal) {
            throw refusal.reason().equals("InternalError")
                    ? new BadInputException(String.valueOf(refusal.getMessage()), refusal)
                    : refusal;
        }
    }

    static Launch launch(List<String> command) {
        return Launch.of(command).running(command.get(0));
    }

    /** The phase of a verb that only waits for its stream. */
    @Stored("kubectl-stream")
    record Carrying(ProcessId process) {}

    /** Starts the stream at the first step, and ends as its remote command does. */
    static Step carry(Invocation invocation, Supplier<List<String>> command) {
        Carrying phase = invocation
                .state(Carrying.class)
                .orElseGet(() -> new Carrying(invocation.context().children().spawn(launch(command.get()))));
        OptionalInt exitCode = invocation.context().children().takeExitCode(phase.process());
        if (exitCode.isEmpty()) {
            return Step.await(Wait.child(phase.process()), phase);
        } else if (exitCode.getAsInt() == Step.Exit.NOT_STARTED) {
            return Step.exit(1);
        } else if (exitCode.getAsInt() != 0) {
            throw new Failure("command terminated with exit code " + exitCode.getAsInt(), exitCode.getAsInt());
        }
        return invocation.done();
    }
}
