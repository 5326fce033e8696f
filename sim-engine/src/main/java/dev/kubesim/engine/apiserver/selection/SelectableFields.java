package dev.kubesim.engine.apiserver.selection;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The fields by which each kind can be selected, and how to read them. */
public final class SelectableFields {
    private static final List<String> OF_EVERY_KIND = List.of("metadata.name", "metadata.namespace");
    private static final List<String> OF_REFERENCES =
            List.of("kind", "namespace", "name", "uid", "apiVersion", "resourceVersion", "fieldPath");

    private static final Map<String, List<String>> BY_RESOURCE = ImmutableMap.<String, List<String>>builder()
            .put(
                    "pods",
                    List.of(
                            "spec.nodeName",
                            "spec.host",
                            "spec.restartPolicy",
                            "spec.schedulerName",
                            "spec.serviceAccountName",
                            "spec.hostNetwork",
                            "status.phase",
                            "status.podIP",
                            "status.podIPs",
                            "status.nominatedNodeName"))
            .put("nodes", List.of("spec.unschedulable"))
            .put("namespaces", List.of("status.phase"))
            .put("secrets", List.of("type"))
            .put("services", List.of("spec.clusterIP", "spec.type"))
            .put("replicationcontrollers", List.of("status.replicas"))
            .put("jobs.batch", List.of("status.successful"))
            .put("certificatesigningrequests.certificates.k8s.io", List.of("spec.signerName"))
            .put("resourceslices.resource.k8s.io", List.of("spec.nodeName", "spec.driver"))
            .put("events", ofEvents("involvedObject", "reportingComponent", "source"))
            .put("events.events.k8s.io", ofEvents("regarding", "reportingController"))
            .buildOrThrow();

    /** Labels that are not the path of their field. */
    private static final Map<String, String> ALIASES = ImmutableMap.of(
            "spec.host", "spec.nodeName", "status.successful", "status.succeeded", "source", "source.component");

    /** What an absent field reads as, where that is not "". */
    private static final Map<String, String> ZERO_VALUES =
            ImmutableMap.of("spec.hostNetwork", "false", "spec.unschedulable", "false", "status.successful", "0");

    private SelectableFields() {}

    private static List<String> ofEvents(String reference, String... others) {
        return ImmutableList.<String>builder()
                .addAll(Lists.transform(OF_REFERENCES, field -> reference + "." + field))
                .add("reason", "type")
                .add(others)
                .build();
    }

    /**
     * The test that a selector makes of a kind's objects.
     *
     * @param declared the selectable fields of a custom resource; null for a built-in kind
     * @throws BadInputException if it names a field that cannot be selected by
     */
    public static Predicate<JsonObject> matcher(Kind<?> kind, @Nullable List<String> declared, FieldSelector selector) {
        List<String> supported = declared != null ? declared : BY_RESOURCE.get(kind.resource());
        List<Predicate<JsonObject>> tests = new ArrayList<>();
        for (FieldSelector.Term term : selector.terms()) {
            String field = term.field();
            if (!OF_EVERY_KIND.contains(field) && (supported == null || !supported.contains(field))) {
                throw new BadInputException(
                        supported == null
                                ? GoStrings.quote(field)
                                        + " is not a known field selector: only \"metadata.name\", \"metadata.namespace\""
                                : "field label not supported: " + field);
            }
            List<String> path =
                    Splitter.on('.').splitToList(declared == null ? ALIASES.getOrDefault(field, field) : field);
            String absent = declared == null ? ZERO_VALUES.getOrDefault(field, "") : "";
            tests.add(object -> read(object, path, absent).equals(term.value()) == term.equal());
        }
        return object -> tests.isEmpty() || tests.stream().allMatch(test -> test.test(object));
    }

    private static String read(JsonObject object, List<String> path, String absent) {
        Json value = object;
        for (String key : path) {
            value = value.asObject().get(key);
        }
        return value.isNull() ? absent : value.asText();
    }
}
