package dev.kubesim.engine.chaos;

import dev.kubesim.engine.kernel.ObjectRef;
import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.network.Faults;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * A fault on its way in, and the means to find what it is aimed at. Without a target, the seed picks one.
 *
 * @param random this injection's own, so that a refusal leaves no stream moved
 * @param maxNodes the simulation's quota
 * @param warnings takes what the caller should know although the fault is accepted
 */
record Injection(
        String id, FaultRequest request, Breakables parts, RandomStream random, int maxNodes, List<String> warnings) {
    String node() {
        List<String> names = parts.nodes().inspector().nodeNames();
        String name = request.target().node();
        if (name.isEmpty() && !names.isEmpty()) {
            return random.pick(names);
        }
        return existingNode(name, "target");
    }

    private String existingNode(String name, String field) {
        if (parts.nodes().inspector().node(name).isEmpty()) {
            throw new BadInputException(field + ".node: there is no node called \"" + name + "\"");
        }
        return name;
    }

    /** The active Pods that it is aimed at, among those that can suffer it. */
    List<Pod> pods(Predicate<Pod> eligible) {
        return pods(request.target(), "target", eligible);
    }

    private List<Pod> pods(Target target, String field, Predicate<Pod> eligible) {
        List<Pod> matching = new ArrayList<>(candidates(target, field).stream()
                .filter(pod -> pod.isActive() && eligible.test(pod))
                .toList());
        if (matching.isEmpty()) {
            String what = target.container().isEmpty()
                    ? "no running Pod"
                    : "no running Pod with a container called \"" + target.container() + "\"";
            throw new BadInputException(field + ": " + what + " matches " + target.json());
        }
        int wanted = target.howManyOf(matching.size());
        for (int index = 0; index < wanted; index++) {
            Collections.swap(matching, index, index + random.nextInt(matching.size() - index));
        }
        return matching.stream()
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
            return new Reach(Faults.Scope.pods(target.namespace(), target.selector()), refs(candidates(target, field)));
        }
        List<Pod> pods = pods(target, field, pod -> true);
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
