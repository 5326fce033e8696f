package dev.kubesim.engine.kubectl.pods;

import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;

/** {@code kubectl cp}. */
public final class Copy implements Verb {
    private static final CommandUsage USAGE = CommandUsage.of(
                    "cp", "SOURCE DESTINATION", "Copy files into or out of a container")
            .withExamples("index.html web:/usr/share/nginx/html/", "shop/web:/etc/nginx nginx-config")
            .with(
                    Pods.CONTAINER,
                    Flag.number("retries", 0, "How often to try again; a copy here never breaks off."),
                    Flag.bool("no-preserve", "Do not keep the files' owners, which a copy here never does."));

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
        List<String> operands = invocation.operands();
        if (operands.size() != 2) {
            throw new BadInputException("source and destination are required");
        }
        boolean inwards = operands.get(1).contains(":");
        if (inwards == operands.get(0).contains(":")) {
            throw new BadInputException(
                    inwards
                            ? "one of src or dest must be a local file specification"
                            : "one of src or dest must be a remote file specification");
        }
        String local = operands.get(inwards ? 0 : 1);
        Cut remote = Cut.at(':', operands.get(inwards ? 1 : 0));
        if (remote.before().isEmpty() || remote.after().isEmpty() || local.isEmpty()) {
            throw new BadInputException("filespec must match the canonical format: [[namespace/]pod:]file/path");
        } else if (inwards && !invocation.context().files().exists(local)) {
            throw new BadInputException(local + " doesn't exist in local filesystem");
        }
        ObjectKey key = ObjectKey.parse(remote.before());
        Pod pod = new Pod(invocation
                .client()
                .get(Kinds.POD, key.namespace().isEmpty() ? new ObjectKey(invocation.namespace(), key.name()) : key));
        Pods.requireUnfinished(pod, "exec into");
        String container = Pods.container(invocation, pod, invocation.text(Pods.CONTAINER), false);
        List<String> exec = Streams.open(
                invocation,
                Streams.request(invocation, pod.key(), "exec", container).withQuery("command", "tar"));
        return List.of(exec.get(0), inwards ? "put" : "get", exec.get(2), local, remote.after());
    }
}
