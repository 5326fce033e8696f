package dev.kubesim.engine.apiserver.admission;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.admission.podsecurity.Standard;
import dev.kubesim.engine.apiserver.admission.podsecurity.Violation;
import dev.kubesim.engine.apiserver.rules.AdmissionPlugin;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.apiserver.rules.Write;
import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kind;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Resource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds Pods to the Pod Security Standard that their namespace's labels name, and warns of templates that miss it. */
final class PodSecurity implements AdmissionPlugin {
    private static final ImmutableSet<Kind<?>> WORKLOADS = ImmutableSet.of(
            Kinds.DEPLOYMENT,
            Kinds.REPLICA_SET,
            Kinds.STATEFUL_SET,
            Kinds.DAEMON_SET,
            Kinds.JOB,
            Kinds.CRON_JOB,
            Kinds.REPLICATION_CONTROLLER,
            Kinds.POD_TEMPLATE);
    private static final int MAX_EXISTING_PODS = 3000;

    @Override
    public boolean handles(Write write) {
        Kind<?> kind = write.kind();

        return Writes.stores(write)
                && (write.subresource().isEmpty() || write.subresource().equals("ephemeralcontainers"))
                && (kind.equals(Kinds.POD) || kind.equals(Kinds.NAMESPACE) || WORKLOADS.contains(kind));
    }

    @Override
    public void validate(JsonObject object, Write write) {
        if (write.kind().equals(Kinds.NAMESPACE)) {
            namespace(new Resource(object), write);
            return;
        }
        JsonObject labels = write.store()
                .find(Kinds.NAMESPACE, ObjectKey.clusterScoped(write.key().namespace()))
                .map(Resource::labels)
                .orElse(JsonObject.EMPTY);
        if (write.kind().equals(Kinds.POD)) {
            if (write.old() != null && images(write.old()).equals(images(object))) {
                return;
            }
            Standard enforced = Standard.enforced(labels);
            List<Violation> violations = enforced.check(object);
            if (!violations.isEmpty()) {
                throw Writes.forbidden(
                        object,
                        write,
                        "violates PodSecurity \"" + enforced + "\": "
                                + Joiner.on(", ").join(violations));
            }
        }
        Standard warned = Standard.warned(labels);
        List<Violation> violations = warned.check(templateOf(object, write.kind()));
        if (!violations.isEmpty()) {
            write.warnings()
                    .accept("would violate PodSecurity \"" + warned + "\": "
                            + Joiner.on(", ").join(violations));
        }
    }

    /** An update that runs nothing new, such as a change of labels, is let through even if the Pod is in breach. */
    private static List<String> images(JsonObject pod) {
        return Stream.of("containers", "initContainers", "ephemeralContainers")
                .flatMap(list -> pod.object("spec").objects(list).stream())
                .map(container -> container.string("image"))
                .toList();
    }

    private static JsonObject templateOf(JsonObject object, Kind<?> kind) {
        return switch (kind.name()) {
            case "Pod" -> object;
            case "PodTemplate" -> object.object("template");
            case "CronJob" -> object.at("spec", "jobTemplate", "spec", "template");
            default -> object.at("spec", "template");
        };
    }

    private static void namespace(Resource namespace, Write write) {
        FieldErrors errors = new FieldErrors();
        Standard.checkLabels(Field.root(namespace.json(), errors).at("metadata").at("labels"));
        errors.throwIfAny(Kinds.NAMESPACE, namespace.name());
        Standard enforced = Standard.enforced(namespace.labels());
        if (write.old() != null
                && enforced.isNewBeside(Standard.enforced(write.old().at("metadata", "labels")))) {
            warnOfExistingPods(namespace.name(), enforced, write);
        }
    }

    private static void warnOfExistingPods(String namespace, Standard enforced, Write write) {
        Map<String, List<String>> podsByReasons = new LinkedHashMap<>();
        List<Pod> pods = write.store().list(Kinds.POD, namespace);
        for (Pod pod : Iterables.limit(pods, MAX_EXISTING_PODS)) {
            String reasons =
                    enforced.check(pod.json()).stream().map(Violation::reason).collect(Collectors.joining(", "));
            if (!reasons.isEmpty()) {
                podsByReasons
                        .computeIfAbsent(reasons, unused -> new ArrayList<>())
                        .add(pod.name());
            }
        }
        if (pods.size() > MAX_EXISTING_PODS) {
            write.warnings()
                    .accept("new PodSecurity enforce level only checked against the first " + MAX_EXISTING_PODS + " of "
                            + pods.size() + " existing pods");
        }
        if (!podsByReasons.isEmpty()) {
            write.warnings()
                    .accept("existing pods in namespace \"" + namespace
                            + "\" violate the new PodSecurity enforce level \"" + enforced + "\"");
        }
        podsByReasons.forEach((reasons, names) -> {
            int others = names.size() - 1;
            write.warnings()
                    .accept(names.get(0)
                            + (others == 0 ? "" : " (and " + others + (others == 1 ? " other pod)" : " other pods)"))
                            + ": " + reasons);
        });
    }
}
