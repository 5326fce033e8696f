package dev.kubesim.engine.kubectl.pods;

import com.google.common.base.Splitter;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** {@code kubectl cp}. */
public final class Copy implements Verb {
    private static final Flag RETRIES =
            Flag.number("retries", 0, "How often to resume a copy from a container; one here never breaks off.");
    private static final Flag NO_PRESERVE =
            Flag.bool("no-preserve", "Do not keep the files' owners and modes in the container.");
    private static final CommandUsage USAGE = CommandUsage.of(
                    "cp", "SOURCE DESTINATION", "Copy files into or out of a container")
            .withExamples("index.html web:/usr/share/nginx/html/", "shop/web:/etc/nginx nginx-config")
            .with(Pods.CONTAINER, RETRIES, NO_PRESERVE);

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
        Place source = Place.parse(operands.get(0));
        Place target = Place.parse(operands.get(1));
        boolean inwards = source.isLocal();
        if (!source.isLocal() && !target.isLocal()) {
            throw new BadInputException("one of src or dest must be a local file specification");
        } else if (source.path().isEmpty() || target.path().isEmpty()) {
            throw new BadInputException("filepath can not be empty");
        } else if (source.isLocal() && target.isLocal()) {
            throw new BadInputException("one of src or dest must be a remote file specification");
        } else if (inwards && !invocation.context().files().exists(source.path())) {
            throw new BadInputException(source.path() + " doesn't exist in local filesystem");
        }
        Place local = inwards ? source : target;
        Place remote = inwards ? target : source;
        String namespace = remote.namespace().isEmpty() ? invocation.namespace() : remote.namespace();
        Pod pod = new Pod(invocation.client().get(Kinds.POD, new ObjectKey(namespace, remote.pod())));
        Pods.requireUnfinished(pod, "exec into");
        String container = Pods.container(invocation, pod, invocation.text(Pods.CONTAINER), false);
        List<String> exec = Streams.open(
                invocation,
                Streams.request(invocation, pod.key(), "exec", container).withQuery("command", "tar"));
        List<String> command = new ArrayList<>(List.of(exec.get(0), inwards ? "put" : "get", exec.get(2)));
        command.addAll(List.of(local.path(), remote.path(), remote.namespace(), remote.pod()));
        if (invocation.isOn(NO_PRESERVE)) {
            command.add("--no-preserve");
        }
        if (invocation.number(RETRIES) != 0) {
            command.add("--retries");
        }
        return command;
    }

    /** An operand: {@code [[NAMESPACE/]POD:]PATH}. */
    private record Place(String namespace, String pod, String path) {
        static Place parse(String operand) {
            int colon = operand.indexOf(':');
            List<String> names = Splitter.on('/').splitToList(operand.substring(0, Math.max(0, colon)));
            if (colon == 0 || names.size() > 2) {
                throw new BadInputException("filespec must match the canonical format: [[namespace/]pod:]file/path");
            }
            String path = operand.substring(colon + 1);
            return new Place(
                    names.size() == 2 ? names.get(0) : "",
                    names.get(names.size() - 1),
                    path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path);
        }

        boolean isLocal() {
            return pod.isEmpty();
        }
    }
}
