package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.network.Faults;
import dev.kubesim.engine.node.kubelet.Inspector;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A fault on its way in, and the means to find what it is aimed at. Without a target, the seed picks one.
 *
 * @param random this injection's own, so that a refusal leaves no stream moved
 * @param maxNodes the simulation's quota
 * @param others the faults that are active
 */
record Injection(
        String id,
        FaultRequest request,
        Breakables parts,
        RandomStream random,
        int maxNodes,
        List<Fault> others,
        Effect effect) {
    /** Without a target, one of those that it would change, if there is any. */
    String node(Predicate<String> wouldChange) {
        List<String> names = preferring(wouldChange, parts.nodes().inspector().nodeNames());
        String name = request.target().node();
        if (name.isEmpty() && !names.isEmpty()) {
            return random.pick(names);
        }
        return existingNode(name, "target");
    }

    private static <T> List<T> preferring(Predicate<T> preferred, List<T> all) {
        List<T> some = all.stream().filter(preferred).toList();
        return some.isEmpty() ? all : some;
    }

    /** Whether an active fault is of this one's type and on this. */
    boolean repeatsOn(ObjectRef object) {
        return others.stream()
                .anyMatch(other -> other.request().type().equals(request.type())
                        && other.affected().contains(object));
    }

    /** Whether it would end an active fault. */
    boolean endsAny(List<ObjectRef> affected) {
        return others.stream().anyMatch(other -> request.type().ends(other, affected));
    }

    boolean hasPower(String node) {
        return parts.nodes()
                .inspector()
                .node(node)
                .filter(Inspector.NodeState::poweredOn)
                .isPresent();
    }

    private String existingNode(String name, String field) {
        if (parts.nodes().inspector().node(name).isEmpty()) {
            throw new BadInputException(field + ".node: there is no node called \"" + name + "\"");
        }
        return name;
    }

    /** The active Pods that it is aimed at, among the eligible. Where the seed picks, it takes those that it would change. */
    List<Pod> pods(Predicate<Pod> eligible, Predicate<Pod> wouldChange) {
        return pods(request.target(), "target", eligible, wouldChange);
    }

    private List<Pod> pods(Target target, String field, Predicate<Pod> eligible, Predicate<Pod> wouldChange) {
        List<Pod> matching = candidates(target, field).stream()
                .filter(pod -> pod.isActive() && eligible.test(pod))
                .toList();
        if (matching.isEmpty()) {
            String what = target.container().isEmpty()
                    ? "no running Pod"
                    : "no running Pod with a container called \"" + target.container() + "\"";
            throw new BadInputException(field + ": " + what + " matches " + target.json());
        }
        int wanted = target.howManyOf(matching.size());
        List<Pod> drawn = new ArrayList<>(matching);
        for (int index = 0; index < drawn.size(); index++) {
            Collections.swap(drawn, index, index + random.nextInt(drawn.size() - index));
        }
        Map<Boolean, List<Pod>> byChange = drawn.stream().collect(Collectors.partitioningBy(wouldChange));
        return Stream.of(true, false)
                .flatMap(changes -> byChange.getOrDefault(changes, List.of()).stream())
                .limit(wanted)
                .sorted(Comparator.comparing(Pod::key))
                .toList();
    }

    private List<Pod> candidates(Target target, String field) {
        if (!target.pod().isEmpty()) {
            return List.of(parts.api()
                    .find(Kinds.POD, new ObjectKey(target.namespace(), target.pod()))
                    .orElseThrow(() -> new BadInputException(field + ".pod: there is no Pod called \"" + target.pod()
                            + "\" in the namespace \"" + target.namespace() + "\"")));
        }
        if (!target.node().isEmpty()) {
            return parts.api().podsOn(existingNode(target.node(), field)).stream()
                    .filter(pod ->
                            !target.json().has("namespace") || pod.namespace().equals(target.namespace()))
                    .toList();
        }
        return parts.api().select(Kinds.POD, target.namespace(), target.selector());
    }

    /** A part of the network, and what is in it now. */
    record Reach(Faults.Scope scope, List<ObjectRef> affected) {}

    /** A selector or a namespace also covers the Pods to come. */
    Reach reach(Target target, String field) {
        if (target.json().isEmpty()) {
            return new Reach(Faults.Scope.EVERYTHING, List.of());
        } else if (!target.node().isEmpty()) {
            return new Reach(Faults.Scope.node(existingNode(target.node(), field)), List.of(nodeRef(target.node())));
        } else if (target.pod().isEmpty() && !target.isSample()) {
            List<Pod> present = candidates(target, field).stream()
                    .filter(pod -> !pod.isFinished())
                    .toList();
            if (present.isEmpty()) {
                effect.noneYet("no Pod matches " + target.json() + " yet");
            }
            return new Reach(Faults.Scope.pods(target.namespace(), target.selector()), refs(present));
        }
        List<Pod> pods = pods(target, field, pod -> true, pod -> true);
        return new Reach(
                Faults.Scope.pods(
                        target.namespace(), pods.stream().map(Pod::name).toList()),
                refs(pods));
    }

    static ObjectRef nodeRef(String name) {
        return new ObjectRef("Node", "", name);
    }

    static List<ObjectRef> refs(List<? extends KubeObject> objects) {
        return objects.stream().map(ObjectRef::to).toList();
    }
}
