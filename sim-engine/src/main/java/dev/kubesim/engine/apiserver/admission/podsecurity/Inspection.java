package dev.kubesim.engine.apiserver.admission.podsecurity;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One Pod being held to one standard, with the phrases in which violations name its parts. */
final class Inspection {
    private final Pod pod;
    private final int minorVersion;
    private final boolean restricted;
    private final List<JsonObject> containers;
    private final List<Violation> violations = new ArrayList<>();

    Inspection(JsonObject pod, int minorVersion, boolean restricted) {
        this.pod = new Pod(pod);
        this.minorVersion = minorVersion;
        this.restricted = restricted;
        this.containers = Stream.of("initContainers", "containers", "ephemeralContainers")
                .flatMap(list -> pod.object("spec").objects(list).stream())
                .toList();
    }

    Pod pod() {
        return pod;
    }

    JsonObject podContext() {
        return pod.spec().object("securityContext");
    }

    boolean isRestricted() {
        return restricted;
    }

    /** Whether the standard's version has what Kubernetes 1.x added. */
    boolean since(int minor) {
        return minorVersion >= minor;
    }

    List<Violation> violations() {
        return violations;
    }

    void report(String reason, String detail) {
        violations.add(new Violation(reason, detail));
    }

    /** Such as {@code containers "a", "b"} for those whose security context is in breach; "" if none is. */
    String containersWhere(Predicate<JsonObject> breach) {
        return named(
                "container",
                containers.stream()
                        .filter(container -> breach.test(container.object("securityContext")))
                        .toList());
    }

    /** The same, after "pod and" if the Pod's own context is in breach. */
    String settersWhere(Predicate<JsonObject> breach) {
        return Stream.of(breach.test(podContext()) ? "pod" : "", containersWhere(breach))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" and "));
    }

    /** The values in breach in all contexts, the Pod's included, each once and sorted. */
    SortedSet<String> inContexts(Function<JsonObject, List<String>> breaches) {
        SortedSet<String> values = new TreeSet<>(breaches.apply(podContext()));
        containers.forEach(container -> values.addAll(breaches.apply(container.object("securityContext"))));
        return values;
    }

    /** Reports the containers or volumes in which some values are found, in a sentence that {@code detail} ends. */
    void reportUses(
            String reason,
            String noun,
            List<JsonObject> holders,
            Function<JsonObject, List<String>> found,
            Function<SortedSet<String>, String> detail) {
        List<JsonObject> users = holders.stream()
                .filter(holder -> !found.apply(holder).isEmpty())
                .toList();
        SortedSet<String> values = new TreeSet<>();
        users.forEach(user -> values.addAll(found.apply(user)));
        if (!users.isEmpty()) {
            report(reason, named(noun, users) + (users.size() == 1 ? " uses " : " use ") + detail.apply(values));
        }
    }

    List<JsonObject> containers() {
        return containers;
    }

    static String named(String noun, List<JsonObject> holders) {
        return holders.isEmpty()
                ? ""
                : plural(noun, holders) + " "
                        + quoted(holders.stream()
                                .map(holder -> holder.string("name"))
                                .toList());
    }

    static String plural(String noun, Collection<?> items) {
        return items.size() == 1 ? noun : noun + "s";
    }

    static String quoted(Collection<String> texts) {
        return texts.stream().collect(Collectors.joining("\", \"", "\"", "\""));
    }
}
