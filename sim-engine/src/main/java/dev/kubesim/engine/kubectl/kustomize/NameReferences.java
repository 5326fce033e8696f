package dev.kubesim.engine.kubectl.kustomize;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Renames objects, and with them the fields of others that name them. */
final class NameReferences {
    /**
     * @param holder the place of the object that has the name
     * @param kind of what is named; "" where the holder has a {@code kind} of its own
     */
    private record Reference(FieldPath holder, String field, String kind) {}

    private static final List<String> POD_SPECS =
            List.of("spec", "spec.template.spec", "spec.jobTemplate.spec.template.spec");
    private static final List<Reference> REFERENCES = references();

    private NameReferences() {}

    private static List<Reference> references() {
        List<Reference> all = new ArrayList<>();
        for (String spec : POD_SPECS) {
            for (String containers : List.of(spec + ".containers", spec + ".initContainers")) {
                add(
                        all,
                        "ConfigMap",
                        containers + ".env.valueFrom.configMapKeyRef.name",
                        containers + ".envFrom.configMapRef.name");
                add(
                        all,
                        "Secret",
                        containers + ".env.valueFrom.secretKeyRef.name",
                        containers + ".envFrom.secretRef.name");
            }
            add(all, "ConfigMap", spec + ".volumes.configMap.name", spec + ".volumes.projected.sources.configMap.name");
            add(
                    all,
                    "Secret",
                    spec + ".volumes.secret.secretName",
                    spec + ".volumes.projected.sources.secret.name",
                    spec + ".imagePullSecrets.*.name");
            add(all, "PersistentVolumeClaim", spec + ".volumes.persistentVolumeClaim.claimName");
            add(all, "ServiceAccount", spec + ".serviceAccountName");
            add(all, "PriorityClass", spec + ".priorityClassName");
        }
        add(
                all,
                "Service",
                "spec.serviceName",
                "spec.defaultBackend.service.name",
                "spec.rules.http.paths.backend.service.name");
        add(all, "Secret", "spec.tls.*.secretName", "imagePullSecrets.*.name");
        add(all, "PersistentVolume", "spec.volumeName");
        add(all, "StorageClass", "spec.storageClassName", "spec.volumeClaimTemplates.spec.storageClassName");
        add(all, "", "roleRef.name", "subjects.*.name", "spec.scaleTargetRef.name");
        return List.copyOf(all);
    }

    private static void add(List<Reference> all, String kind, String... paths) {
        for (String path : paths) {
            int dot = path.lastIndexOf('.');
            all.add(new Reference(FieldPath.of(path.substring(0, dot)), path.substring(dot + 1), kind));
        }
    }

    static void rename(Context context, List<Part> parts, Function<Part, String> naming) {
        context.spend(parts.size() * REFERENCES.size() / 10);
        Map<String, List<Part>> byName = new TreeMap<>();
        for (Part part : parts) {
            Trees.charge(context, part.json(), 300, 2);
            Stream.concat(Stream.of(part.name()), part.earlierNames().stream())
                    .distinct()
                    .forEach(name -> byName.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(part));
        }
        // A name with a hash is worked out from the whole object.
        Map<String, String> newNames = new TreeMap<>();
        Function<Part, String> remembered = part -> newNames.computeIfAbsent(part.id(), unused -> naming.apply(part));
        parts.replaceAll(part -> {
            JsonObject json = part.json();
            for (Reference reference : REFERENCES) {
                json = reference
                        .holder()
                        .update(
                                json,
                                false,
                                holder -> referral(holder.asObject(), reference, part, byName, context)
                                        .<Json>map(named ->
                                                holder.asObject().with(reference.field(), remembered.apply(named)))
                                        .orElse(holder));
            }
            String name = naming.apply(part);
            context.charge(10L * name.length());
            return name.equals(part.name()) ? part.with(json) : part.with(json).renamed(name);
        });
    }

    /** The part that is named: by its present name, or else by one that a base had given it. */
    private static Optional<Part> referral(
            JsonObject holder, Reference reference, Part referrer, Map<String, List<Part>> byName, Work work) {
        String name = holder.string(reference.field());
        List<Part> parts = byName.getOrDefault(name, List.of());
        work.charge(200L * parts.size());
        String kind = reference.kind().isEmpty() ? holder.string("kind") : reference.kind();
        String namespace = holder.string("namespace", referrer.namespace());
        return name.isEmpty()
                ? Optional.empty()
                : parts.stream()
                        .filter(part -> part.kind().equals(kind))
                        .filter(part -> part.namespace().isEmpty()
                                || namespace.isEmpty()
                                || part.namespace().equals(namespace))
                        .min(Comparator.comparing(part -> !part.name().equals(name)));
    }
}
