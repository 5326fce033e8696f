package dev.kubesim.engine.kubectl.create;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.command.Deletion;
import dev.kubesim.engine.kubectl.command.DryRun;
import dev.kubesim.engine.kubectl.command.Flags;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** {@code kubectl run}. */
public final class Run implements Verb {
    public static final Flag STDIN =
            Flag.bool("stdin,i", "Keep the container's standard input open, and attach to it.");
    public static final Flag TTY = Flag.bool("tty,t", "Give the container a terminal.");
    public static final Flag REMOVE = Flag.bool("rm", "Delete the Pod once the attached container has ended.");
    public static final Flag QUIET = Flag.bool("quiet,q", "Print nothing but the container's output.");
    public static final Flag LEAVE_STDIN_OPEN =
            Flag.bool("leave-stdin-open", "Keep standard input open after the first attach.");
    public static final Flag RUNNING_TIMEOUT =
            Flag.duration("pod-running-timeout", "1m0s", "How long to wait for the Pod to run before attaching.");
    public static final Flag EXPOSE = Flag.bool("expose", "Also create a Service for --port.");
    private static final Flag ATTACH = Flag.bool("attach", "Wait for the container and show its output.");
    private static final Flag IMAGE = Flag.text("image", "The image to run.").required();
    private static final Flag PULL_POLICY = Flag.text("image-pull-policy", "Always, IfNotPresent or Never.");
    private static final Flag RESTART =
            Flag.text("restart", "Always, OnFailure or Never.").byDefault("Always");
    private static final Flag PORT = Flag.text("port", "The port that the container listens on.");
    private static final Flag ENV = Flag.repeated("env", "An environment variable, NAME=value. May be repeated.");
    private static final Flag LABELS = Flag.text("labels,l", "The Pod's labels, a=1,b=2, instead of run=NAME.");
    private static final Flag ANNOTATIONS = Flag.repeated("annotations", "An annotation, key=value. May be repeated.");
    private static final Flag COMMAND =
            Flag.bool("command", "Take the extra words as the command, not as its arguments.");
    private static final Flag PRIVILEGED = Flag.bool("privileged", "Make the container privileged.");

    private static final com.google.re2j.Pattern IMAGE_REFERENCE = com.google.re2j.Pattern.compile(
            "([a-zA-Z0-9.-]+(:[0-9]+)?/)?[a-z0-9]+([._-]+[a-z0-9]+|/[a-z0-9]+)*(:\\w[\\w.-]{0,127})?(@[A-Za-z][A-Za-z0-9+._-]*:[0-9a-fA-F]{32,})?");

    private static final CommandUsage USAGE = CommandUsage.of(
                    "run", "NAME --image=IMAGE [--command] [-- ARGUMENT...]", "Run an image in a Pod of its own")
            .withExamples(
                    "web --image=nginx:1.27 --port=80",
                    "web --image=nginx:1.27 --dry-run=client -o yaml",
                    "try --image=busybox:1.36 -it --rm --restart=Never -- wget -qO- web")
            .with(Flags.writing("kubectl-run"))
            .with(Overrides.FLAGS)
            .with(Deletion.FLAGS)
            .with(
                    STDIN,
                    TTY,
                    REMOVE,
                    QUIET,
                    LEAVE_STDIN_OPEN,
                    RUNNING_TIMEOUT,
                    EXPOSE,
                    ATTACH,
                    IMAGE,
                    PULL_POLICY,
                    RESTART,
                    PORT,
                    ENV,
                    LABELS,
                    ANNOTATIONS,
                    COMMAND,
                    PRIVILEGED,
                    Deletion.FORCE,
                    Deletion.WAIT,
                    Flags.SAVE_CONFIG,
                    Flags.RECORD,
                    Flag.lacking("filename,f", "run builds its Pod from flags; use apply for a file"));

    /** What follows the Pod's creation when the user attaches to it, --rm included. */
    public interface Attachment {
        Step begin(Invocation invocation, Pod pod);

        /** Called instead of everything else once {@link #begin} has waited. */
        Step resume(Invocation invocation);

        List<Class<?>> states();
    }

    private final Attachment attachment;

    public Run(Attachment attachment) {
        this.attachment = attachment;
    }

    @Override
    public List<Class<?>> states() {
        return attachment.states();
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        if (invocation.state(Object.class).isPresent()) {
            return attachment.resume(invocation);
        }
        boolean attaches = invocation.has(ATTACH) ? invocation.isOn(ATTACH) : invocation.isOn(STDIN);
        checkFlags(invocation, attaches);
        String name = invocation.operands().get(0);
        JsonObject labels =
                invocation.text(LABELS).isEmpty() ? JsonObject.of("run", name) : Pairs.labels(invocation.text(LABELS));
        JsonObject pod = Generator.blank(invocation, Kinds.POD, name)
                .update(
                        "metadata",
                        metadata -> metadata.with("labels", labels)
                                .withUnlessEmpty("annotations", Pairs.annotations(invocation.list(ANNOTATIONS))))
                .with(
                        "spec",
                        JsonObject.of(
                                "containers",
                                List.of(container(invocation, name)),
                                "dnsPolicy",
                                "ClusterFirst",
                                "restartPolicy",
                                invocation.text(RESTART)));
        JsonObject created = Generator.submit(invocation, Overrides.apply(invocation, pod));
        if (invocation.isOn(EXPOSE)) {
            expose(invocation, name, labels);
        }
        if (attaches) {
            return attachment.begin(invocation, new Pod(created));
        }
        invocation.reportTyped(created, "created");
        return invocation.done();
    }

    private static void checkFlags(Invocation invocation, boolean attaches) {
        if (invocation.arguments().beforeDash().isEmpty()) {
            throw invocation.usageError("NAME is required for run");
        } else if (!IMAGE_REFERENCE.matches(invocation.text(IMAGE))) {
            throw new BadInputException(
                    "Invalid image name " + GoStrings.quote(invocation.text(IMAGE)) + ": invalid reference format");
        } else if (invocation.isOn(TTY) && !invocation.isOn(STDIN)) {
            throw invocation.usageError("-i/--stdin is required for containers with -t/--tty=true");
        } else if (invocation.isOn(EXPOSE) && invocation.text(PORT).isEmpty()) {
            throw invocation.usageError("--port must be set when exposing a service");
        } else if (!List.of("Always", "OnFailure", "Never").contains(invocation.text(RESTART))) {
            throw invocation.usageError("invalid restart policy: " + invocation.text(RESTART));
        } else if (invocation.isOn(REMOVE) && !attaches) {
            throw invocation.usageError("--rm should only be used for attached containers");
        } else if (attaches && invocation.dryRun() != DryRun.NONE) {
            throw invocation.usageError(
                    "--dry-run=[server|client] can't be used with attached containers options (--attach, --stdin, or --tty)");
        } else if (!List.of("", "Always", "IfNotPresent", "Never").contains(invocation.text(PULL_POLICY))) {
            throw invocation.usageError("invalid image pull policy: " + invocation.text(PULL_POLICY));
        }
    }

    private static JsonObject container(Invocation invocation, String name) {
        String port = invocation.text(PORT);
        return JsonObject.of("name", name, "image", invocation.text(IMAGE))
                .withUnlessEmpty(
                        invocation.isOn(COMMAND) ? "command" : "args", Iterables.skip(invocation.operands(), 1))
                .withUnlessEmpty(
                        "env", invocation.list(ENV).stream().map(Run::variable).toList())
                .withUnlessEmpty("imagePullPolicy", invocation.text(PULL_POLICY))
                .withUnlessEmpty("stdin", invocation.isOn(STDIN))
                .withUnlessEmpty("stdinOnce", invocation.isOn(STDIN) && !invocation.isOn(LEAVE_STDIN_OPEN))
                .withUnlessEmpty("tty", invocation.isOn(TTY))
                .with("securityContext", invocation.isOn(PRIVILEGED) ? JsonObject.of("privileged", true) : null)
                .with("ports", port.isEmpty() ? null : List.of(JsonObject.of("containerPort", Pairs.integer(port))));
    }

    private static JsonObject variable(String pair) {
        int equals = pair.indexOf('=');
        if (equals <= 0) {
            throw new BadInputException("invalid env: " + pair);
        }
        return JsonObject.of("name", pair.substring(0, equals), "value", pair.substring(equals + 1));
    }

    private static void expose(Invocation invocation, String name, JsonObject labels) {
        int port = Pairs.integer(invocation.text(PORT));
        JsonObject service = Generator.blank(invocation, Kinds.SERVICE, name)
                .update("metadata", metadata -> metadata.with("labels", invocation.has(LABELS) ? labels : null))
                .with(
                        "spec",
                        JsonObject.of(
                                "selector",
                                labels,
                                "ports",
                                List.of(JsonObject.of("port", port, "targetPort", port, "protocol", "TCP"))));
        invocation.reportTyped(Generator.submit(invocation, service), "created");
        if (invocation.printer().format().equals("yaml")) {
            invocation.println("---");
        }
    }
}
