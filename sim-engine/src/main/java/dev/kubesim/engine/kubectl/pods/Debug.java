package dev.kubesim.engine.kubectl.pods;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.List;

/** {@code kubectl debug}: an ephemeral container, a changed copy of a Pod, or a Pod on a node. */
public final class Debug implements Verb {
    private static final Flag IMAGE = Flag.text("image", "The image of the debugging container.");
    private static final Flag PULL_POLICY = Flag.text("image-pull-policy", "Always, IfNotPresent or Never.");
    private static final Flag TARGET =
            Flag.text("target", "The container to aim at. Its processes are not shared here.");
    private static final Flag COPY_TO = Flag.text("copy-to", "Debug a copy of the Pod with this name.");
    private static final Flag REPLACE = Flag.bool("replace", "With --copy-to, delete the original.");
    private static final Flag SAME_NODE = Flag.bool("same-node", "With --copy-to, put the copy on the same node.");
    private static final Flag SHARE_PROCESSES = Flag.bool(
                    "share-processes", "With --copy-to, set shareProcessNamespace.")
            .byDefault("true");
    private static final Flag KEEP_LABELS = Flag.bool("keep-labels", "With --copy-to, keep the labels.");
    private static final Flag KEEP_ANNOTATIONS = Flag.bool("keep-annotations", "With --copy-to, keep the annotations.");
    private static final Flag SET_IMAGE =
            Flag.list("set-image", "With --copy-to, change images: CONTAINER=IMAGE, or *=IMAGE.");
    private static final Flag ENV = Flag.list("env", "Environment variables, NAME=value.");
    private static final Flag ATTACH =
            Flag.bool("attach", "Wait for the container and show its output; the default with -i.");
    private static final Flag ARGUMENTS_ONLY =
            Flag.bool("arguments-only", "Take the extra words as arguments, not as the command.");
    private static final Flag PROFILE = Flag.text(
                    "profile", "legacy, general, baseline, restricted, netadmin or sysadmin.")
            .byDefault("legacy");
    private static final long START_TIMEOUT_MILLIS = 120_000;

    private static final ImmutableMap<String, JsonObject> PROFILES = ImmutableMap.of(
            "legacy", JsonObject.EMPTY,
            "baseline", JsonObject.EMPTY,
            "general", JsonObject.of("capabilities", JsonObject.of("add", List.of("SYS_PTRACE"))),
            "netadmin", JsonObject.of("capabilities", JsonObject.of("add", List.of("NET_ADMIN", "NET_RAW"))),
            "sysadmin", JsonObject.of("privileged", true),
            "restricted",
                    JsonObject.of(
                            "runAsNonRoot",
                            true,
                            "allowPrivilegeEscalation",
                            false,
                            "capabilities",
                            JsonObject.of("drop", List.of("ALL")),
                            "seccompProfile",
                            JsonObject.of("type", "RuntimeDefault")));

    private static final CommandUsage USAGE = CommandUsage.of(
                    "debug",
                    "(POD | node/NAME) --image=IMAGE [-- COMMAND...]",
                    "Add a debugging container to a Pod, a copy of it, or a node")
            .withExamples(
                    "web -it --image=busybox:1.36",
                    "web -it --copy-to=web-debug --container=web -- sh",
                    "node/node-1 -it --image=busybox:1.36")
            .with(
                    Pods.CONTAINER,
                    Pods.STDIN,
                    Pods.TTY,
                    Pods.QUIET,
                    IMAGE,
                    PULL_POLICY,
                    TARGET,
                    COPY_TO,
                    REPLACE,
                    SAME_NODE,
                    SHARE_PROCESSES,
                    KEEP_LABELS,
                    KEEP_ANNOTATIONS,
                    SET_IMAGE,
                    ENV,
                    ATTACH,
                    ARGUMENTS_ONLY,
                    PROFILE,
                    Flag.lacking("custom", "choose one of the profiles"),
                    Flag.lacking("filename,f", "name the Pod instead"))
            .completing("pods");

    @Override
    public List<Class<?>> states() {
        return List.of(Session.class);
    }

    @Override
    public CommandUsage usage() {
        return USAGE;
    }

    @Override
    public Step run(Invocation invocation) {
        Session started = invocation.state(Session.class).orElseGet(() -> start(invocation));
        if (!(invocation.has(ATTACH) ? invocation.isOn(ATTACH) : invocation.isOn(Pods.STDIN))) {
            return invocation.done();
        }
        long deadline = invocation.context().startMillis() + START_TIMEOUT_MILLIS;
        Session session = started.advance(invocation, deadline);
        return session.ended() ? invocation.done() : Step.await(session.next(deadline), session);
    }

    private static Session start(Invocation invocation) {
        checkFlags(invocation);
        Item item = Pods.fetch(invocation, invocation.arguments().beforeDash().get(0));
        if (item.type().equals(Kinds.NODE)) {
            return onNode(invocation, item.name());
        } else if (!item.type().equals(Kinds.POD)) {
            throw new BadInputException(GoStrings.quote(item.groupKind()) + " not supported by debug");
        }
        return invocation.has(COPY_TO)
                ? inCopy(invocation, new Pod(item.json()))
                : inPod(invocation, new Pod(item.json()));
    }

    private static void checkFlags(Invocation invocation) {
        if (invocation.arguments().beforeDash().size() != 1) {
            throw new BadInputException("NAME or filename is required for debug");
        } else if (!invocation.has(COPY_TO) && !invocation.has(IMAGE)) {
            throw new BadInputException("you must specify --image when not using --copy-to.");
        } else if (!invocation.has(IMAGE) && !invocation.has(SET_IMAGE) && !invocation.has(Pods.CONTAINER)) {
            throw new BadInputException("you must specify --image, --set-image or command arguments.");
        } else if (invocation.isOn(Pods.TTY) && !invocation.isOn(Pods.STDIN)) {
            throw new BadInputException("-i/--stdin is required for containers with -t/--tty=true");
        } else if (!PROFILES.containsKey(invocation.text(PROFILE))) {
            throw new BadInputException("unknown profile: " + invocation.text(PROFILE));
        }
        for (Flag flag : List.of(REPLACE, SAME_NODE, SET_IMAGE)) {
            if (invocation.has(flag) && !invocation.has(COPY_TO)) {
                throw new BadInputException("--" + flag.name() + " may only be used with --copy-to.");
            }
        }
    }

    private static Session inPod(Invocation invocation, Pod pod) {
        JsonObject container = container(invocation, JsonObject.of("name", containerName(invocation)))
                .withUnlessEmpty("targetContainerName", invocation.text(TARGET));
        JsonObject changed = pod.json()
                .update(
                        "spec",
                        spec -> spec.with(
                                "ephemeralContainers",
                                spec.array("ephemeralContainers").plus(container)));
        invocation
                .client()
                .send(invocation
                        .client()
                        .request("PATCH", Client.path(Kinds.POD, pod.key(), "ephemeralcontainers"))
                        .withHeader("content-type", "application/strategic-merge-patch+json")
                        .withBody(PatchType.between(invocation.itemOf(pod.json()), changed)));
        return session(invocation, pod, container.string("name"));
    }

    /** The copy has no probes, which would kill it or, with the labels, send it traffic. */
    private static Session inCopy(Invocation invocation, Pod pod) {
        JsonObject spec = pod.spec()
                .without("ephemeralContainers")
                .with("nodeName", invocation.isOn(SAME_NODE) ? pod.nodeName() : null)
                .withUnlessEmpty("shareProcessNamespace", invocation.isOn(SHARE_PROCESSES))
                .updateEach(
                        "containers",
                        container -> withImageSet(invocation, container)
                                .without("livenessProbe")
                                .without("readinessProbe")
                                .without("startupProbe"));
        String name = invocation.has(IMAGE) || invocation.has(Pods.CONTAINER)
                ? containerName(invocation)
                : pod.containers().get(0).name();
        if (pod.containers().stream().anyMatch(container -> container.name().equals(name))) {
            spec = spec.updateEach(
                    "containers",
                    container -> container.string("name").equals(name) ? container(invocation, container) : container);
        } else {
            spec = spec.with(
                    "containers", spec.array("containers").plus(container(invocation, JsonObject.of("name", name))));
        }
        JsonObject metadata = JsonObject.of(
                "name", invocation.text(COPY_TO),
                "labels", invocation.isOn(KEEP_LABELS) ? pod.labels() : null,
                "annotations", invocation.isOn(KEEP_ANNOTATIONS) ? pod.annotations() : null);
        Pod copy = create(invocation, metadata, spec);
        if (invocation.isOn(REPLACE)) {
            invocation
                    .client()
                    .send(invocation
                            .client()
                            .request("DELETE", Client.path(Kinds.POD, pod.key(), ""))
                            .withBody(JsonObject.of("gracePeriodSeconds", 0)));
        }
        return session(invocation, copy, name);
    }

    private static JsonObject withImageSet(Invocation invocation, JsonObject container) {
        return invocation.list(SET_IMAGE).stream()
                .map(pair -> Cut.at('=', pair))
                .filter(pair -> pair.before().equals("*") || pair.before().equals(container.string("name")))
                .reduce((first, second) -> second)
                .map(pair -> container.with("image", pair.after()))
                .orElse(container);
    }

    private static Session onNode(Invocation invocation, String node) {
        String name = "node-debugger-" + node + "-" + suffix(invocation);
        String containerName = invocation.has(Pods.CONTAINER) ? invocation.text(Pods.CONTAINER) : "debugger";
        JsonObject container = container(
                invocation,
                JsonObject.of(
                        "name",
                        containerName,
                        "volumeMounts",
                        List.of(JsonObject.of("name", "host-root", "mountPath", "/host"))));
        if (!invocation.isOn(Pods.QUIET)) {
            invocation.println(
                    "Creating debugging pod " + name + " with container " + containerName + " on node " + node + ".");
        }
        Pod pod = create(
                invocation,
                JsonObject.of("name", name, "labels", JsonObject.of("app.kubernetes.io/managed-by", "kubectl-debug")),
                JsonObject.of(
                        "nodeName",
                        node,
                        "restartPolicy",
                        "Never",
                        "hostNetwork",
                        true,
                        "hostPID",
                        true,
                        "hostIPC",
                        true,
                        "tolerations",
                        List.of(JsonObject.of("operator", "Exists")),
                        "containers",
                        List.of(container),
                        "volumes",
                        List.of(JsonObject.of("name", "host-root", "hostPath", JsonObject.of("path", "/")))));
        return session(invocation, pod, containerName);
    }

    private static Pod create(Invocation invocation, JsonObject metadata, JsonObject spec) {
        return new Pod(invocation
                .client()
                .post(
                        Client.path(Kinds.POD, invocation.namespace()),
                        Kinds.POD.newObject(metadata).with("spec", spec)));
    }

    private static String containerName(Invocation invocation) {
        if (invocation.has(Pods.CONTAINER)) {
            return invocation.text(Pods.CONTAINER);
        }
        String name = "debugger-" + suffix(invocation);
        if (!invocation.isOn(Pods.QUIET)) {
            invocation.println("Defaulting debug container name to " + name + ".");
        }
        return name;
    }

    private static String suffix(Invocation invocation) {
        return invocation.context().random().nextString(RandomStream.SAFE_ALPHABET, 5);
    }

    /** The container with what the flags say of it. */
    private static JsonObject container(Invocation invocation, JsonObject base) {
        List<String> words = invocation.arguments().afterDash();
        JsonObject container = base.withUnlessEmpty("stdin", invocation.isOn(Pods.STDIN))
                .withUnlessEmpty("tty", invocation.isOn(Pods.TTY));
        if (!words.isEmpty()) {
            container = invocation.isOn(ARGUMENTS_ONLY)
                    ? container.with("args", words)
                    : container.with("command", words).without("args");
        }
        List<JsonObject> variables = invocation.list(ENV).stream()
                .map(pair -> Cut.at('=', pair))
                .map(pair -> JsonObject.of("name", pair.before(), "value", pair.after()))
                .toList();
        return container.withAll(JsonObject.EMPTY
                .withUnlessEmpty("image", invocation.text(IMAGE))
                .withUnlessEmpty("imagePullPolicy", invocation.text(PULL_POLICY))
                .withUnlessEmpty("env", variables)
                .withUnlessEmpty("securityContext", PROFILES.get(invocation.text(PROFILE))));
    }

    private static Session session(Invocation invocation, Pod pod, String container) {
        return Session.of(
                pod, container, invocation.isOn(Pods.STDIN), invocation.isOn(Pods.TTY), invocation.isOn(Pods.QUIET));
    }
}
