package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Multimaps;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Points the fields that name an object at what that object is called when all layers are done. */
final class NameReferences {
    /** The place holds a name, an object with a name and perhaps a namespace, or a list of either. */
    private record Reference(Id named, Place place) {}

    private static final String RBAC = "rbac.authorization.k8s.io//";
    private static final String ADMISSION = "admissionregistration.k8s.io//";
    private static final String INGRESS_NGINX = "metadata/annotations/nginx.ingress.kubernetes.io\\/";
    private static final String WORKLOADS = "Pod Deployment StatefulSet DaemonSet Job CronJob";
    private static final ImmutableMap<String, String> POD_SPECS = ImmutableMap.of(
            "Pod", "spec/", "PodTemplate", "template/spec/", "CronJob", "spec/jobTemplate/spec/template/spec/");
    private static final ImmutableListMultimap<String, Reference> BY_KIND =
            Multimaps.index(references(), reference -> reference.place().type().kind());

    private final Work work;
    private final Map<String, List<Part>> byEarlierName = new TreeMap<>();

    private NameReferences(List<Part> parts, Work work) {
        this.work = work;
        for (Part part : parts) {
            part.earlierIds().stream()
                    .map(Id::name)
                    .distinct()
                    .forEach(name -> byEarlierName
                            .computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(part));
        }
    }

    /** Kustomize's own list, with its gaps: a ReplicaSet's account and claims, for one, are not followed. */
    private static List<Reference> references() {
        List<Reference> all = new ArrayList<>();
        for (String kind : List.of("Deployment", "ReplicationController", "ReplicaSet", "StatefulSet")) {
            add(all, kind, "HorizontalPodAutoscaler", "spec/scaleTargetRef/name");
        }
        String readers = WORKLOADS + " PodTemplate ReplicaSet";
        for (String containers : List.of("containers", "initContainers")) {
            addInPods(
                    all,
                    "v1/ConfigMap",
                    readers,
                    containers + "/env/valueFrom/configMapKeyRef/name",
                    containers + "/envFrom/configMapRef/name");
            addInPods(
                    all,
                    "v1/Secret",
                    readers,
                    containers + "/env/valueFrom/secretKeyRef/name",
                    containers + "/envFrom/secretRef/name");
        }
        addInPods(all, "v1/ConfigMap", readers, "volumes/configMap/name", "volumes/projected/sources/configMap/name");
        addInPods(
                all,
                "v1/Secret",
                readers,
                "volumes/secret/secretName",
                "volumes/projected/sources/secret/name",
                "imagePullSecrets/name");
        String users = WORKLOADS + " ReplicationController";
        addInPods(all, "v1/ServiceAccount", users, "serviceAccountName");
        addInPods(all, "v1/PersistentVolumeClaim", users, "volumes/persistentVolumeClaim/claimName");
        addInPods(all, "scheduling.k8s.io/v1/PriorityClass", users, "priorityClassName");
        add(all, "v1/ConfigMap", "Role ClusterRole", "rules/resourceNames");
        add(all, "v1/ConfigMap", "Ingress", INGRESS_NGINX + "fastcgi-params-configmap");
        add(all, "v1/Secret", "Role ClusterRole", "rules/resourceNames");
        add(
                all,
                "v1/Secret",
                "Ingress",
                "spec/tls/secretName " + INGRESS_NGINX + "auth-secret " + INGRESS_NGINX + "auth-tls-secret");
        add(all, "v1/Secret", "Ingress", "metadata/annotations/ingress.kubernetes.io\\/auth-secret");
        add(all, "v1/Secret", "ServiceAccount", "imagePullSecrets/name");
        add(
                all,
                "v1/Secret",
                "StorageClass",
                "parameters/secretName parameters/adminSecretName parameters/userSecretName parameters/secretRef");
        add(all, "v1/Secret", "PersistentVolume", "spec/azureFile/secretName");
        add(
                all,
                "v1/Secret",
                "serving.knative.dev/v1/Service",
                "spec/template/spec/containers/env/valueFrom/secretKeyRef/name");
        add(all, "v1/Service", "apps//StatefulSet", "spec/serviceName");
        add(
                all,
                "v1/Service",
                "Ingress",
                "spec/defaultBackend/service/name spec/rules/http/paths/backend/service/name");
        add(all, "v1/Service", "Ingress", "spec/backend/serviceName spec/rules/http/paths/backend/serviceName");
        add(all, "v1/Service", "apiregistration.k8s.io//APIService", "spec/service/name");
        add(
                all,
                "v1/Service",
                ADMISSION + "ValidatingWebhookConfiguration " + ADMISSION + "MutatingWebhookConfiguration",
                "webhooks/clientConfig/service");
        String bindings = RBAC + "RoleBinding " + RBAC + "ClusterRoleBinding";
        add(all, RBAC + "Role", RBAC + "RoleBinding", "roleRef/name");
        add(all, RBAC + "ClusterRole", bindings, "roleRef/name");
        add(all, "v1/ServiceAccount", bindings, "subjects");
        add(all, "v1/PersistentVolume", "PersistentVolumeClaim", "spec/volumeName");
        add(all, "v1/PersistentVolume", "ClusterRole", "rules/resourceNames");
        add(all, "storage.k8s.io/v1/StorageClass", "PersistentVolume PersistentVolumeClaim", "spec/storageClassName");
        add(all, "storage.k8s.io/v1/StorageClass", "StatefulSet", "spec/volumeClaimTemplates/spec/storageClassName");
        add(
                all,
                ADMISSION + "ValidatingAdmissionPolicy",
                ADMISSION + "ValidatingAdmissionPolicyBinding",
                "spec/policyName");
        return all;
    }

    private static void add(List<Reference> all, String named, String types, String paths) {
        Place.each(types, paths, false).forEach(place -> all.add(new Reference(Id.ofType(named), place)));
    }

    private static void addInPods(List<Reference> all, String named, String kinds, String... paths) {
        for (String kind : Splitter.on(' ').split(kinds)) {
            for (String path : paths) {
                add(all, named, kind, POD_SPECS.getOrDefault(kind, "spec/template/spec/") + path);
            }
        }
    }

    static void follow(List<Part> parts, Work work) {
        NameReferences references = new NameReferences(parts, work);
        parts.replaceAll(references::followed);
    }

    private Part followed(Part referrer) {
        Trees.charge(work, referrer.json(), 300, 2);
        Part changed = referrer;
        for (Reference reference : BY_KIND.get(referrer.firstId().kind())) {
            work.charge(500);
            changed = reference.place().update(changed, value -> followed(value, reference, referrer));
        }
        return changed;
    }

    private Json followed(Json value, Reference reference, Part referrer) {
        if (value instanceof JsonArray items) {
            return items.map(item -> followed(item, reference, referrer));
        } else if (!(value instanceof JsonObject holder)) {
            return choose(candidates(value.asText(), reference, referrer), reference, referrer, Part::name)
                    .map(named -> Json.of(named.name()))
                    .orElse(value);
        } else {
            List<Part> candidates = candidates(holder.string("name"), reference, referrer);
            return choose(
                            holder.has("namespace") ? within(holder.string("namespace"), candidates) : candidates,
                            reference,
                            referrer,
                            named -> named.key().toString())
                    .<Json>map(named -> holder.with("name", named.name())
                            .withAll(JsonObject.EMPTY.withUnlessEmpty("namespace", named.namespace())))
                    .orElse(value);
        }
    }

    /** Those that began in the namespace, or else those that have come to it. */
    private static List<Part> within(String namespace, List<Part> parts) {
        List<Part> born =
                only(parts, part -> part.firstId().effectiveNamespace().equals(namespace));
        return born.isEmpty()
                ? only(parts, part -> part.id().effectiveNamespace().equals(namespace))
                : born;
    }

    private List<Part> candidates(String name, Reference reference, Part referrer) {
        List<Part> namesakes = byEarlierName.getOrDefault(name, List.of());
        work.charge(namesakes.size()
                * (1000L + 50L * referrer.json().array("subjects").size()));
        boolean isRole = reference.place().steps().get(0).equals("roleRef");
        return only(
                namesakes,
                part -> part.firstId().isSelectedBy(reference.named())
                        && (!isRole
                                || part.kind()
                                        .equals(referrer.json()
                                                .object("roleRef")
                                                .string("kind", part.kind())))
                        && canReach(referrer, part));
    }

    private static boolean canReach(Part referrer, Part part) {
        return referrer.id().isClusterScoped()
                || part.id().isClusterScoped()
                || referrer.id().sharesNamespaceWith(part.id())
                || (part.kind().equals("ServiceAccount")
                        && referrer.json().objects("subjects").stream()
                                .anyMatch(subject -> subject.string("kind").equals("ServiceAccount")
                                        && subject.has("namespace")
                                        && subject.string("namespace").equals(part.namespace())));
    }

    /** Of several, the one that has come through the same layers as the referrer, as their prefixes and suffixes tell. */
    private static Optional<Part> choose(
            List<Part> candidates, Reference reference, Part referrer, Function<Part, String> outcome) {
        List<Part> left = candidates;
        for (boolean isLenient : List.of(true, false)) {
            left = left.size() < 2
                    ? left
                    : only(
                            left,
                            part -> endAlike(part.prefixes(), referrer.prefixes(), isLenient)
                                    && endAlike(part.suffixes(), referrer.suffixes(), isLenient));
        }
        if (left.stream().map(outcome).distinct().count() > 1) {
            String path = String.join("/", reference.place().steps());
            throw new BadInputException("updating name reference in '" + path + "' field of '" + referrer.id()
                    + "': considering field '" + path
                    + "' of object " + referrer.id() + ": found multiple possible referrals: "
                    + left.stream().map(part -> part.id().toString()).collect(Collectors.joining(", ")));
        }
        return left.stream().findFirst();
    }

    private static boolean endAlike(List<String> first, List<String> second, boolean isLenient) {
        int shared = Math.min(first.size(), second.size());
        return shared == 0
                ? isLenient || first.equals(second)
                : first.subList(first.size() - shared, first.size())
                        .equals(second.subList(second.size() - shared, second.size()));
    }

    private static List<Part> only(List<Part> parts, Predicate<Part> test) {
        return parts.stream().filter(test).toList();
    }
}
