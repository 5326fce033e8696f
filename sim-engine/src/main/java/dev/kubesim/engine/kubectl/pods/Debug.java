package dev.kubesim.engine.kubectl.pods;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.re2j.Pattern;
import dev.kubesim.engine.apiserver.patch.StrategicMergePatch;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.kubectl.cli.CommandUsage;
import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Client;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.client.LocalFiles;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Verb;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.shell.process.Step;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Regexes;
import java.util.List;
import java.util.stream.Stream;

/** {@code kubectl debug}: an ephemeral container, a changed copy of a Pod, or a Pod on a node. */
public final class Debug implements Verb {
    private static final Flag IMAGE = Flag.text("image", "The image of the debugging container.");
    private static final Flag PULL_POLICY = Flag.text("image-pull-policy", "Always, IfNotPresent or Never.");
    private static final Flag TARGET = Flag.text("target", "The container whose processes it is to see.");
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
    private static final Flag CUSTOM = Flag.text("custom", "A file with more fields for the debugging container.");
    private static final Flag KEEP_INIT_CONTAINERS = Flag.bool(
                    "keep-init-containers", "With --copy-to, keep the init containers.")
            .byDefault("true");
    private static final ImmutableMap<String, Flag> KEEP_PROBES = Stream.of("liveness", "readiness", "startup")
            .collect(ImmutableMap.toImmutableMap(
                    kind -> kind + "Probe",
                    kind -> Flag.bool("keep-" + kind, "With --copy-to, keep the " + kind + " probes.")));
    private static final Pattern IMAGE_NAME =
            Pattern.compile("([\\w.-]+(:\\d+)?/)?[a-z0-9][a-z0-9._/-]*(:\\w[\\w.-]*)?(@\\w+:[0-9a-fA-F]{32,})?");

    private static final long START_TIMEOUT_MILLIS = 120_000;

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
                    CUSTOM,
                    KEEP_INIT_CONTAINERS,
                    Flag.lacking("filename,f", "name the Pod instead"))
            .with(KEEP_PROBES.values().asList())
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
        boolean hasWords = !invocation.arguments().afterDash().isEmpty();
        profile(invocation);
        for (Flag flag : List.of(REPLACE, SAME_NODE, SET_IMAGE)) {
            refuseIf(
                    invocation.has(flag) && !invocation.has(COPY_TO),
                    "--" + flag.name() + " may only be used with --copy-to.");
        }
        if (invocation.has(IMAGE)) {
            refuseIf(
                    !Regexes.matcher(IMAGE_NAME, invocation.text(IMAGE), invocation.context())
                            .matches(),
                    "invalid image name " + GoStrings.quote(invocation.text(IMAGE)) + ": invalid reference format");
        } else {
            refuseIf(!invocation.has(COPY_TO), "you must specify --image when not using --copy-to.");
            refuseIf(
                    !invocation.has(SET_IMAGE) && !hasWords,
                    "you must specify --image, --set-image or command arguments.");
            refuseIf(
                    hasWords && !invocation.has(Pods.CONTAINER),
                    "you must specify an existing container or a new image when specifying args.");
        }
        refuseIf(invocation.arguments().beforeDash().size() != 1, "NAME or filename is required for debug");
        refuseIf(
                !List.of("", "Always", "IfNotPresent", "Never").contains(invocation.text(PULL_POLICY)),
                "invalid image pull policy: " + invocation.text(PULL_POLICY));
        refuseIf(
                invocation.has(TARGET) && invocation.has(COPY_TO),
                "--target is incompatible with --copy-to. Use --share-processes instead.");
        if (invocation.has(TARGET) && !invocation.isOn(Pods.QUIET)) {
            invocation.println(
                    "Targeting container " + GoStrings.quote(invocation.text(TARGET))
                            + ". If you don't see processes from this container it may be because the container runtime doesn't support this feature.");
        }
        refuseIf(
                invocation.isOn(Pods.TTY) && !invocation.isOn(Pods.STDIN),
                "-i/--stdin is required for containers with -t/--tty=true");
        refuseIf(
                Stream.of("name", "command", "image", "lifecycle", "volumeDevices")
                        .anyMatch(custom(invocation)::has),
                "name, command, image, lifecycle and volume devices are not modifiable via custom profile");
        if (profile(invocation) == DebugProfile.LEGACY) {
            invocation.remark("--profile=legacy is deprecated and will be removed in the future."
                    + " It is recommended to explicitly specify a profile, for example \"--profile=general\".");
        }
    }

    private static void refuseIf(boolean isWrong, String message) {
        if (isWrong) {
            throw new BadInputException(message);
        }
    }

    private static DebugProfile profile(Invocation invocation) {
        return DebugProfile.named(invocation.text(PROFILE));
    }

    private static JsonObject custom(Invocation invocation) {
        if (!invocation.has(CUSTOM)) {
            return JsonObject.EMPTY;
        }
        String doing = "must pass a container spec json file for custom profile";
        try {
            String text = LocalFiles.readText(invocation.context(), invocation.text(CUSTOM));
            doing = invocation.text(CUSTOM) + " does not contain a valid container spec";
            return YamlText.parse(text, invocation.context()).asObject();
        } catch (BadInputException e) {
            throw new BadInputException(doing + ": " + e.getMessage(), e);
        }
    }

    private static Session inPod(Invocation invocation, Pod pod) {
        JsonObject container = container(invocation, JsonObject.of("name", containerName(invocation)), false)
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

    /** With only images to change, the copy gets no profile, and has nothing to attach to. */
    private static Session inCopy(Invocation invocation, Pod pod) {
        JsonObject spec = pod.spec()
                .without("ephemeralContainers")
                .with("nodeName", invocation.isOn(SAME_NODE) ? pod.nodeName() : null)
                .withAll(JsonObject.of(
                        "shareProcessNamespace",
                        invocation.has(SHARE_PROCESSES) ? invocation.isOn(SHARE_PROCESSES) : null))
                .updateEach("containers", container -> withImageSet(invocation, container));
        JsonObject metadata = JsonObject.of(
                "name", invocation.text(COPY_TO), "labels", pod.labels(), "annotations", pod.annotations());
        boolean exists = pod.containers().stream()
                .anyMatch(container -> container.name().equals(invocation.text(Pods.CONTAINER)));
        if (!exists && !invocation.has(IMAGE)) {
            refuseIf(!invocation.has(SET_IMAGE), "you must specify image when creating new container");
            return session(invocation, copy(invocation, pod, metadata, spec), "")
                    .finished();
        }
        String name = containerName(invocation);
        spec = (exists ? spec : spec.with("containers", spec.array("containers").plus(JsonObject.of("name", name))))
                .updateEach(
                        "containers",
                        container -> container.string("name").equals(name)
                                ? container(invocation, container, false)
                                : container);
        boolean isLegacy = profile(invocation) == DebugProfile.LEGACY;
        metadata = !isLegacy && invocation.isOn(KEEP_LABELS) ? metadata : metadata.without("labels");
        metadata = isLegacy || invocation.isOn(KEEP_ANNOTATIONS) ? metadata : metadata.without("annotations");
        return session(invocation, copy(invocation, pod, metadata, isLegacy ? spec : stripped(invocation, spec)), name);
    }

    /** Probes would kill the copy or, with the labels, send it traffic. */
    private static JsonObject stripped(Invocation invocation, JsonObject spec) {
        return (invocation.isOn(KEEP_INIT_CONTAINERS) ? spec : spec.without("initContainers"))
                .withDefault("shareProcessNamespace", true)
                .updateEach(
                        "containers",
                        container -> JsonObject.copyOf(Maps.filterKeys(
                                container.toMap(),
                                key -> !KEEP_PROBES.containsKey(key)
                                        || invocation.isOn(requireNonNull(KEEP_PROBES.get(key))))));
    }

    private static Pod copy(Invocation invocation, Pod original, JsonObject metadata, JsonObject spec) {
        Pod copy = create(invocation, metadata, spec);
        if (invocation.isOn(REPLACE)) {
            invocation
                    .client()
                    .send(invocation
                            .client()
                            .request("DELETE", Client.path(Kinds.POD, original.key(), ""))
                            .withBody(JsonObject.of("gracePeriodSeconds", 0)));
        }
        return copy;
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
        boolean joins = profile(invocation).joinsNodeNamespaces();
        boolean mounts = profile(invocation).mountsNodeFiles();
        JsonObject container = container(
                invocation,
                JsonObject.of(
                        "name",
                        containerName,
                        "volumeMounts",
                        mounts ? List.of(JsonObject.of("name", "host-root", "mountPath", "/host")) : null),
                true);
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
                        joins,
                        "hostPID",
                        joins,
                        "hostIPC",
                        joins,
                        "tolerations",
                        List.of(JsonObject.of("operator", "Exists")),
                        "containers",
                        List.of(container),
                        "volumes",
                        mounts
                                ? List.of(JsonObject.of("name", "host-root", "hostPath", JsonObject.of("path", "/")))
                                : null));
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
    private static JsonObject container(Invocation invocation, JsonObject base, boolean isOnNode) {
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
        container = container
                .withAll(JsonObject.EMPTY
                        .withUnlessEmpty("image", invocation.text(IMAGE))
                        .withUnlessEmpty("imagePullPolicy", invocation.text(PULL_POLICY))
                        .withUnlessEmpty("env", variables))
                .withUnlessEmpty(
                        "securityContext", profile(invocation).secured(base.object("securityContext"), isOnNode));
        Schema schema = BuiltInApi.schemaOf(Kinds.POD.newObject(JsonObject.EMPTY))
                .orElseThrow()
                .child("spec")
                .child("containers")
                .element();
        return StrategicMergePatch.apply(schema, container, custom(invocation));
    }

    private static Session session(Invocation invocation, Pod pod, String container) {
        return Session.of(
                pod, container, invocation.isOn(Pods.STDIN), invocation.isOn(Pods.TTY), invocation.isOn(Pods.QUIET));
    }
}
