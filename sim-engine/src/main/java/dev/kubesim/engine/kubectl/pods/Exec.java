package dev.kubesim.engine.kubectl.pods;

import dev.kubesim.engine.apiserver.ApiRequest;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kubectl exec}. */
public final class Exec implements Verb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "exec", "(POD | TYPE/NAME) [-c CONTAINER] -- COMMAND [ARGUMENT...]", "Run a command in a container")
            .withExamples("web -- cat /etc/resolv.conf", "-it deploy/web -- sh")
            .with(
                    Pods.CONTAINER,
                    Pods.STDIN,
                    Pods.TTY,
                    Pods.QUIET,
                    Pods.RUNNING_TIMEOUT,
                    Flag.lacking("filename,f", "name the Pod instead"))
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
        List<String> targets = invocation.arguments().beforeDash();
        List<String> command = invocation.arguments().afterDash();
        if (targets.size() > 1) {
            throw invocation.usageError(
                    "exec [POD] [COMMAND] is not supported anymore. Use exec [POD] -- [COMMAND] instead");
        } else if (targets.isEmpty()) {
            throw new BadInputException("pod, type/name or --filename must be specified");
        } else if (command.isEmpty()) {
            throw new BadInputException("you must specify at least one command for the container");
        }
        Pod pod = Pods.one(invocation, targets.get(0));
        Pods.requireUnfinished(pod, "exec into");
        String container =
                Pods.container(invocation, pod, invocation.text(Pods.CONTAINER), invocation.isOn(Pods.QUIET));
        ApiRequest request = Streams.request(invocation, pod.key(), "exec", container)
                .withQuery("command", String.join("\n", command))
                .withBody(JsonObject.of("command", command));
        return Streams.open(
                invocation,
                Streams.withInput(
                        invocation,
                        request,
                        invocation.isOn(Pods.STDIN),
                        invocation.isOn(Pods.TTY),
                        invocation.isOn(Pods.QUIET)));
    }
}
