package dev.kubesim.engine.kubectl.pods;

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
    static final String PROMPT_HINT = "If you don't see a command prompt, try pressing enter.";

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
        ApiRequest request = Streams.request(invocation, pod.key(), "attach", container);
        List<String> command = Streams.open(
                invocation,
                Streams.withInput(invocation, request, invocation.isOn(Pods.STDIN), invocation.isOn(Pods.TTY)));
        if (!invocation.isOn(Pods.QUIET)) {
            invocation.remark(PROMPT_HINT);
        }
        return command;
    }
}
