package dev.kubesim.engine.apiserver.kinds.pod;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Shown;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.text.GoStrings;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/** The few ways in which the spec of an existing Pod may change. */
final class PodUpdates {
    private static final List<String> CONTAINER_LISTS = List.of("containers", "initContainers");

    private PodUpdates() {}

    static void check(Field spec, JsonObject old) {
        for (String list : CONTAINER_LISTS) {
            if (spec.at(list).size() != old.array(list).size()) {
                spec.at(list).forbidden("pod updates may not add or remove containers");
                return;
            }
        }
        if (!deadline(spec.at("activeDeadlineSeconds"), old)) {
            return;
        }
        tolerations(spec.at("tolerations"), old);
        for (Field gate : spec.at("schedulingGates").items()) {
            if (!old.array("schedulingGates").items().contains(gate.value())) {
                gate.at("name")
                        .forbidden("only deletion is allowed, but found new scheduling gate '"
                                + gate.at("name").text() + "'");
            }
        }
        if (!old.array("schedulingGates").isEmpty()) {
            narrowedPlacement(spec, old);
        }
        JsonObject remaining = withAllowedChangesUndone(spec.object(), old);
        if (!remaining.equals(old)) {
            spec.forbidden("pod updates may not change fields other than `spec.containers[*].image`,"
                    + "`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to"
                    + " existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was"
                    + " previously negative)\n" + Shown.difference(old, remaining, "core.v1.PodSpec", spec.work()));
        }
    }

    static void ephemeralContainers(Field containers, JsonObject old) {
        for (JsonObject existing : old.objects("ephemeralContainers")) {
            String name = existing.string("name");
            if (!containers.value().asArray().items().contains(existing)) {
                boolean present = containers.items().stream()
                        .anyMatch(container -> container.at("name").is(name));
                containers.forbidden("existing ephemeral containers " + GoStrings.quote(name) + " may not be "
                        + (present ? "changed" : "removed") + "\n");
            }
        }
    }

    /** The old spec with only the resources and resize policies of the new one, which is all that a resize takes. */
    static JsonObject withResources(JsonObject old, JsonObject updated) {
        return PodDefaults.eachContainer(
                old,
                container -> CONTAINER_LISTS.stream()
                        .flatMap(list -> updated.objects(list).stream())
                        .filter(other -> other.get("name").equals(container.get("name")))
                        .findFirst()
                        .map(other -> container
                                .with("resources", other.object("resources"))
                                .withUnlessEmpty("resizePolicy", other.array("resizePolicy")))
                        .orElse(container));
    }

    static void resize(Field spec, JsonObject old) {
        if (spec.has("resources")) {
            spec.forbidden("pods with pod-level resources cannot be resized");
            return;
        }
        if (!QosClass.of(spec.object()).equals(QosClass.of(old))) {
            spec.invalid(QosClass.of(old), "Pod QOS Class may not change as a result of resizing");
        }
        for (String list : CONTAINER_LISTS) {
            for (int index = 0; index < spec.at(list).size(); index++) {
                Field resources = spec.at(list).item(index).at("resources");
                JsonObject before = old.array(list).get(index).asObject().object("resources");
                for (String side : List.of("requests", "limits")) {
                    if (!resources
                            .at(side)
                            .object()
                            .keys()
                            .containsAll(before.object(side).keys())) {
                        resources.at(side).forbidden("resource " + side + " cannot be removed");
                    }
                }
                if (!withoutCpuAndMemory(before).equals(withoutCpuAndMemory(resources.object()))) {
                    spec.forbidden("only cpu and memory resources are mutable");
                }
                if (list.equals("initContainers")
                        && !spec.at(list).item(index).has("restartPolicy")
                        && !before.equals(resources.object())) {
                    spec.forbidden("resources for non-sidecar init containers are immutable");
                }
            }
        }
    }

    private static JsonObject withoutCpuAndMemory(JsonObject resources) {
        UnaryOperator<JsonObject> others = amounts -> amounts.without("cpu").without("memory");
        return resources.update("requests", others).update("limits", others);
    }

    /** Returns whether checking goes on. */
    private static boolean deadline(Field deadline, JsonObject old) {
        if (deadline.number() < 0 || deadline.number() > Integer.MAX_VALUE) {
            deadline.between(0, Integer.MAX_VALUE);
            return false;
        }
        if (!old.has("activeDeadlineSeconds")) {
            return true;
        }
        if (!deadline.isSet()) {
            deadline.invalid(JsonNull.NULL, "must not update from a positive integer to nil value");
        } else if (deadline.number() > old.longInteger("activeDeadlineSeconds", 0)) {
            deadline.invalid("must be less than or equal to previous value");
            return false;
        }
        return true;
    }

    private static void tolerations(Field tolerations, JsonObject old) {
        List<JsonObject> kept =
                tolerations.value().asArray().view(toleration -> toleration.without("tolerationSeconds"));
        if (!kept.containsAll(old.array("tolerations").view(toleration -> toleration.without("tolerationSeconds")))) {
            tolerations.forbidden("existing toleration can not be modified except its tolerationSeconds");
        }
    }

    /** While a Pod is gated, the set of nodes that it may run on can shrink. */
    private static void narrowedPlacement(Field spec, JsonObject old) {
        Field selector = spec.at("nodeSelector");
        if (!LabelSelector.fromLabels(old.object("nodeSelector")).matches(selector.object())) {
            selector.invalid(
                    selector.value(), "only additions to spec.nodeSelector are allowed (no mutations or deletions)");
        }
        Field terms = spec.at("affinity")
                .at("nodeAffinity")
                .at(PlacementRules.REQUIRED)
                .at("nodeSelectorTerms");
        List<JsonObject> oldTerms =
                old.at("affinity", "nodeAffinity", PlacementRules.REQUIRED).objects("nodeSelectorTerms");
        if (!oldTerms.isEmpty() && terms.size() != oldTerms.size()) {
            terms.invalid(terms.value(), "no additions/deletions to non-empty NodeSelectorTerms list are allowed");
            return;
        }
        for (int index = 0; index < oldTerms.size(); index++) {
            for (String list : List.of("matchExpressions", "matchFields")) {
                if (Collections.indexOfSubList(
                                terms.item(index).object().objects(list),
                                oldTerms.get(index).objects(list))
                        != 0) {
                    terms.item(index).invalid("only additions are allowed (no mutations or deletions)");
                }
            }
        }
    }

    private static JsonObject withAllowedChangesUndone(JsonObject given, JsonObject old) {
        JsonObject spec = given;
        for (String list : CONTAINER_LISTS) {
            Iterator<JsonObject> before = old.objects(list).iterator();
            spec = spec.updateEach(list, container -> restored(container, before.next(), "image"));
        }
        spec = restored(spec, old, "activeDeadlineSeconds", "tolerations", "schedulingGates");
        if (old.array("schedulingGates").isEmpty()) {
            return spec;
        }
        JsonObject affinity = restored(spec.object("affinity"), old.object("affinity"), "nodeAffinity");
        return affinity.equals(old.object("affinity"))
                ? restored(spec, old, "nodeSelector", "affinity")
                : restored(spec, old, "nodeSelector").with("affinity", affinity);
    }

    private static JsonObject restored(JsonObject object, JsonObject old, String... keys) {
        JsonObject restored = object;
        for (String key : keys) {
            restored = old.has(key) ? restored.with(key, old.get(key)) : restored.without(key);
        }
        return restored;
    }
}
