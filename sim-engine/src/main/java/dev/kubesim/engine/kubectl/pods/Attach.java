package dev.kubesim.engine.kubectl.pods;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kubectl attach}. */
public final class Attach implements Verb {

    private static final CommandUsage USAGE = CommandUsage.of(
                    "attach", "(POD | TYPE/NAME) [-c CONTAINER]", "Connect to a container's own process")
            .withExamples("web", "-it shell")
            .with(Pods.CONTAINER, Pods.STDIN, Pods.TTY, Pods.QUIET, Pods.RUNNING_TIMEOUT)
            .completing("pods");

    @Override
    public List<Class<?>> states() {
        return List.of(Streams.Carrying.class);
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        return Streams.carry(invocation, () -> open(invocation));
    }

    private static List<String> open(Invocation invocation) {
        if (invocation.operands().isEmpty() || invocation.operands().size() > 2) {
            throw new BadInputException("expected POD, TYPE/NAME, or TYPE NAME");
        }
        Pod pod = Pods.one(invocation, String.join("/", invocation.operands()));
        Pods.requireUnfinished(pod, "attach");
        String container =
                Pods.container(invocation, pod, invocation.text(Pods.CONTAINER), invocation.isOn(Pods.QUIET));
        boolean quiet = invocation.isOn(Pods.QUIET);
        ApiRequest request =
                request(invocation, pod, container, invocation.isOn(Pods.STDIN), invocation.isOn(Pods.TTY), quiet);
        List<String> command = Streams.open(invocation, request);
        return quiet ? command : announce(invocation, pod, container, request, command);
    }

    /** On a screen it is the container that decides whether there is a terminal. */
    static ApiRequest request(
            Invocation invocation, Pod pod, String container, boolean stdin, boolean tty, boolean quiet) {
        boolean hasTty = invocation.context().tty().isEmpty()
                ? tty
                : pod.allContainers().stream()
                        .anyMatch(each ->
                                each.name().equals(container) && each.json().bool("tty"));
        if (tty && !hasTty && !quiet) {
            invocation.remark("error: Unable to use a TTY - container " + container + " did not allocate one");
        }
        return Streams.withInput(
                invocation, Streams.request(invocation, pod.key(), "attach", container), stdin, hasTty, quiet);
    }

    /** Says that the session begins, and gives the stream its last words. */
    static List<String> announce(
            Invocation invocation, Pod pod, String container, ApiRequest request, List<String> command) {
        boolean isOnScreen = invocation.context().tty().isPresent();
        invocation.remark(
                "All commands and output from this session will be recorded in container logs, including credentials and sensitive information passed through the command prompt.");
        invocation.remark("If you don't see a command prompt, try pressing enter.");
        if (!isOnScreen
                || !request.isOn("tty")
                || !pod.spec().string("restartPolicy").equals("Always")) {
            return command;
        }
        String again = "'kubectl attach " + pod.name() + " -c " + container + " -i -t'";
        boolean isEphemeral = pod.spec().objects("ephemeralContainers").stream()
                .anyMatch(each -> each.string("name").equals(container));
        return ImmutableList.<String>builder()
                .addAll(command)
                .add(
                        isEphemeral
                                ? "Session ended, the ephemeral container will not be restarted but may be reattached using "
                                        + again + " if it is still running"
                                : "Session ended, resume using " + again + " command when the pod is running")
                .build();
    }
}
