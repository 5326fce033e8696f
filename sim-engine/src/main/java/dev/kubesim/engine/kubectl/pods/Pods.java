package dev.kubesim.engine.kubectl.pods;

import dev.kubesim.engine.kubectl.cli.Flag;
import dev.kubesim.engine.kubectl.client.Item;
import dev.kubesim.engine.kubectl.command.Invocation;
import dev.kubesim.engine.kubectl.command.Selection;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the Pod and the container that a verb's operand stands for. */
final class Pods {
    static final Flag CONTAINER = Flag.text("container,c", "The container; by default the Pod's default or first one.");
    static final Flag STDIN = Flag.bool("stdin,i", "Pass standard input to the container.");
    static final Flag TTY = Flag.bool("tty,t", "Standard input is a terminal.");
    static final Flag QUIET = Flag.bool("quiet,q", "Print nothing but the container's output.");
    static final Flag RUNNING_TIMEOUT = Flag.duration("pod-running-timeout", "1m0s", "How long to wait for a Pod.");

    private static final String DEFAULT_CONTAINER = "kubectl.kubernetes.io/default-container";

    /** The Pods most likely to have something to say come first (podutils.ByLogging). */
    private static final Comparator<Pod> BEST_FIRST = Comparator.comparing(Pod::isTerminating)
            .thenComparing(pod -> !pod.isBound())
            .thenComparing(pod -> !pod.phase().equals("Running"))
            .thenComparing(pod -> !pod.isReady())
            .thenComparingLong(Pod::createdAtMillis);

    private Pods() {}

    /** Fetches NAME, which is a Pod's, or TYPE/NAME. */
    static Item fetch(Invocation invocation, String operand) {
        Selection selection = Selection.of(invocation, List.of(operand.contains("/") ? operand : "pods/" + operand));
        Item item = selection.named().get(0);
        return item.with(invocation.client().send(selection.request(item)));
    }

    /** The Pod itself, or the Pods that a workload or a Service selects, the best first. */
    static List<Pod> behind(Invocation invocation, Item item) {
        if (item.type().equals(Kinds.POD)) {
            return List.of(new Pod(item.json()));
        }
        JsonObject selector = item.spec().object("selector");
        if (selector.isEmpty()) {
            throw new BadInputException("cannot find the Pods of " + item.reference() + ": it has no selector");
        }
        boolean plain = item.type().equals(Kinds.SERVICE) || item.type().equals(Kinds.REPLICATION_CONTROLLER);
        String labels = (plain ? LabelSelector.fromLabels(selector) : LabelSelector.from(selector)).toString();
        List<Pod> pods = invocation.client().list(Kinds.POD, item.namespace(), labels, "").stream()
                .map(Pod::new)
                .sorted(BEST_FIRST)
                .toList();
        if (pods.isEmpty()) {
            throw new BadInputException("timed out waiting for the condition");
        }
        return pods;
    }

    /** The first of {@link #behind}, for a verb that connects to it. */
    static Pod attachable(Invocation invocation, Item item) {
        if (!item.type().equals(Kinds.POD) && item.spec().object("selector").isEmpty()) {
            String version = item.json().string("apiVersion");
            String type = "*" + version.substring(version.indexOf('/') + 1) + "."
                    + item.json().string("kind");
            throw new BadInputException("cannot attach to " + type + ": "
                    + (item.type().equals(Kinds.SERVICE)
                            ? "invalid service '" + item.name() + "': Service is defined without a selector"
                            : "selector for " + type + " not implemented"));
        }
        return behind(invocation, item).get(0);
    }

    static Pod one(Invocation invocation, String operand) {
        return attachable(invocation, fetch(invocation, operand));
    }

    /** The name given, or else the default, which is announced if there was a choice. */
    static String container(Invocation invocation, Pod pod, String given, boolean quiet) {
        String annotated = pod.annotations().string(DEFAULT_CONTAINER);
        if (!given.isEmpty()
                || pod.allContainers().stream()
                        .anyMatch(container -> container.name().equals(annotated))) {
            return given.isEmpty() ? annotated : given;
        }
        String first = pod.containers().get(0).name();
        if (!quiet && pod.allContainers().size() > 1) {
            invocation.remark("Defaulted container " + GoStrings.quote(first) + " out of: " + listing(pod));
        }
        return first;
    }

    private static String listing(Pod pod) {
        List<String> names = new ArrayList<>();
        pod.containers().forEach(container -> names.add(container.name()));
        pod.ephemeralContainers().forEach(container -> names.add(container.name() + " (ephem)"));
        pod.initContainers().forEach(container -> names.add(container.name() + " (init)"));
        return String.join(", ", names);
    }

    static void requireUnfinished(Pod pod, String verb) {
        if (pod.isFinished()) {
            throw new BadInputException(
                    "cannot " + verb + " a container in a completed pod; current phase is " + pod.phase());
        }
    }
}
