package dev.kubesim.engine.kubectl.pods;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.ApiException;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.model.ContainerStatus;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.Wait;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Waits for a new container and attaches to it from its first output. One that has already ended shows its log instead.
 *
 * @param process the stream, once it is open
 */
@Stored("kubectl-session")
record Session(
        ObjectKey pod,
        String container,
        boolean stdin,
        boolean tty,
        boolean quiet,
        @Nullable ProcessId process,
        boolean ended) {
    private static final ImmutableSet<String> STARTING = ImmutableSet.of("", "ContainerCreating", "PodInitializing");

    static Session of(Pod pod, String container, boolean stdin, boolean tty, boolean quiet) {
        return new Session(pod.key(), container, stdin, tty, quiet, null, false);
    }

    Session finished() {
        return with(null, true);
    }

    /** Goes as far as it can now. */
    Session advance(Invocation invocation, long deadlineMillis) {
        if (ended || process != null) {
            return ended
                            || invocation
                                    .context()
                                    .children()
                                    .takeExitCode(requireNonNull(process))
                                    .isEmpty()
                    ? this
                    : with(null, true);
        }
        Pod current = new Pod(invocation.client().get(Kinds.POD, pod));
        ContainerStatus status = current.containerStatus(container);
        if (status.state().isRunning() && status.restartCount() == 0) {
            return attach(invocation, current);
        } else if (!status.containerId().isEmpty() || current.isFinished()) {
            status.state()
                    .termination()
                    .filter(exit -> exit.reason().equals("StartError"))
                    .ifPresent(exit ->
                            invocation.remark("warning: couldn't attach to pod/" + pod.name() + ": " + exit.message()));
            return showLog(invocation);
        } else if (invocation.context().now() >= deadlineMillis) {
            String reason = status.state().waitingReason();
            throw new BadInputException("timed out waiting for the condition"
                    + (STARTING.contains(reason) ? "" : ": the container is in " + reason));
        }
        return this;
    }

    Wait next(long deadlineMillis) {
        return process != null
                ? Wait.child(process)
                : Wait.topic(Kinds.POD.resource()).or(Wait.until(deadlineMillis));
    }

    private Session attach(Invocation invocation, Pod current) {
        ApiRequest request = Attach.request(invocation, current, container, stdin, tty, quiet)
                .withQuery("fromStart", "true");
        try {
            List<String> command = invocation.client().send(request).strings("command");
            if (!quiet && tty && invocation.context().hasTty()) {
                command = Attach.announce(invocation, current, container, request, command);
            }
            return with(invocation.context().children().spawn(Streams.launch(command)), false);
        } catch (ApiException refusal) {
            if (!refusal.reason().equals("InternalError")) {
                throw refusal;
            }
            return showLog(invocation);
        }
    }

    private Session showLog(Invocation invocation) {
        ApiRequest request = invocation
                .client()
                .request("GET", Client.path(Kinds.POD, pod, "log"))
                .withQuery("container", container);
        invocation
                .context()
                .stdout()
                .write(invocation.client().encode(invocation.client().exchange(request)));
        return with(null, true);
    }

    private Session with(@Nullable ProcessId stream, boolean hasEnded) {
        return new Session(pod, container, stdin, tty, quiet, stream, hasEnded);
    }
}
