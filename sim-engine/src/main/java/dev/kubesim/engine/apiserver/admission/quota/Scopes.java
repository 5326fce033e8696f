package dev.kubesim.engine.apiserver.admission.quota;

import dev.kubesim.engine.apiserver.kinds.pod.QosClass;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import java.util.stream.Stream;

/** Decides whether an object is within one scope of a quota. Only Pods and claims can be. */
final class Scopes {
    private Scopes() {}

    static boolean matches(JsonObject scope, Kind<?> kind, JsonObject object) {
        JsonObject spec = object.object("spec");
        String name = scope.string("scopeName");
        if (kind.equals(Kinds.PERSISTENT_VOLUME_CLAIM)) {
            return name.equals("VolumeAttributesClass") && selects(scope, spec.string("volumeAttributesClassName"));
        }
        return kind.equals(Kinds.POD)
                && switch (name) {
                    case "Terminating" -> spec.has("activeDeadlineSeconds");
                    case "NotTerminating" -> !spec.has("activeDeadlineSeconds");
                    case "BestEffort" -> QosClass.of(spec).equals("BestEffort");
                    case "NotBestEffort" -> !QosClass.of(spec).equals("BestEffort");
                    case "PriorityClass" -> selects(scope, spec.string("priorityClassName"));
                    case "CrossNamespacePodAffinity" ->
                        crossesNamespaces(spec.at("affinity", "podAffinity"))
                                || crossesNamespaces(spec.at("affinity", "podAntiAffinity"));
                    default -> false;
                };
    }

    private static boolean selects(JsonObject scope, String className) {
        return switch (scope.string("operator")) {
            case "In" -> scope.strings("values").contains(className);
            case "NotIn" -> !scope.strings("values").contains(className);
            case "DoesNotExist" -> className.isEmpty();
            default -> !className.isEmpty();
        };
    }

    private static boolean crossesNamespaces(JsonObject affinity) {
        Stream<JsonObject> preferred = affinity.objects("preferredDuringSchedulingIgnoredDuringExecution").stream()
                .map(weighted -> weighted.object("podAffinityTerm"));
        return Stream.concat(affinity.objects("requiredDuringSchedulingIgnoredDuringExecution").stream(), preferred)
                .anyMatch(term -> term.has("namespaces") || term.has("namespaceSelector"));
    }
}
