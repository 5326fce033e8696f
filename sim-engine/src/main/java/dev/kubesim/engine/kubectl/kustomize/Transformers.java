package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The changes that a kustomization makes to all its objects alike. */
final class Transformers {
    private static final ImmutableSet<String> NEVER_RENAMED =
            ImmutableSet.of("CustomResourceDefinition", "APIService", "Namespace");
    private static final ImmutableSet<String> SCALABLE =
            ImmutableSet.of("Deployment", "ReplicationController", "ReplicaSet", "StatefulSet");
    private static final ImmutableSet<String> SELECTING_WORKLOADS =
            ImmutableSet.of("Deployment", "ReplicaSet", "DaemonSet", "StatefulSet");
    private static final List<FieldPath> OTHER_SELECTORS = Stream.of(
                    "spec.selector.matchLabels",
                    "spec.podSelector.matchLabels",
                    "spec.ingress.from.podSelector.matchLabels",
                    "spec.egress.to.podSelector.matchLabels",
                    "spec.template.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels",
                    "spec.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.labelSelector.matchLabels",
                    "spec.template.spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels",
                    "spec.template.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution.podAffinityTerm.labelSelector.matchLabels",
                    "spec.template.spec.topologySpreadConstraints.labelSelector.matchLabels")
            .map(FieldPath::of)
            .toList();

    private Transformers() {}

    /** {@code namespace}, {@code namePrefix} and {@code nameSuffix}. */
    static void place(Kustomization kustomization, List<Part> parts) {
        String namespace = kustomization.json().string("namespace");
        if (!namespace.isEmpty()) {
            Set<String> accounts = parts.stream()
                    .filter(part -> part.kind().equals("ServiceAccount"))
                    .map(Part::name)
                    .collect(Collectors.toCollection(TreeSet::new));
            accounts.add("default");
            parts.replaceAll(part -> part.kind().equals("Namespace")
                    ? part.renamed(namespace)
                    : part.with(part.json()
                            .with(
                                    "metadata",
                                    part.isNamespaced()
                                            ? part.metadata().with("namespace", namespace)
                                            : part.metadata())
                            .updateEach(
                                    "subjects",
                                    subject -> subject.string("kind").equals("ServiceAccount")
                                                    && accounts.contains(subject.string("name"))
                                            ? subject.with("namespace", namespace)
                                            : subject)));
        }
        String prefix = kustomization.json().string("namePrefix");
        String suffix = kustomization.json().string("nameSuffix");
        if (!(prefix + suffix).isEmpty()) {
            NameReferences.rename(
                    kustomization.context(),
                    parts,
                    part -> NEVER_RENAMED.contains(part.kind()) ? part.name() : prefix + part.name() + suffix);
        }
    }

    /** {@code labels}, {@code commonLabels} and {@code commonAnnotations}. */
    static void mark(Kustomization kustomization, List<Part> parts) {
        List<JsonObject> entries =
                new ArrayList<>(kustomization.entries("labels", "pairs", "includeSelectors", "includeTemplates"));
        entries.add(JsonObject.of("pairs", kustomization.json().object("commonLabels"), "includeSelectors", true));
        kustomization
                .context()
                .charge(300L
                        * parts.size()
                        * kustomization.json().object("commonAnnotations").size());
        for (JsonObject entry : entries) {
            kustomization.context().spend(parts.size());
            kustomization.visit(parts);
            kustomization
                    .context()
                    .charge(parts.size()
                            * (10_000 + 1000L * entry.object("pairs").size()));
            boolean inSelectors = entry.bool("includeSelectors");
            parts.replaceAll(part ->
                    marked(part, "labels", entry.object("pairs"), inSelectors || entry.bool("includeTemplates")));
            parts.replaceAll(part -> inSelectors ? selecting(part, entry.object("pairs")) : part);
        }
        parts.replaceAll(
                part -> marked(part, "annotations", kustomization.json().object("commonAnnotations"), true));
    }

    private static Part marked(Part part, String field, JsonObject pairs, boolean inTemplates) {
        List<String> places = new ArrayList<>(List.of("metadata"));
        if (inTemplates && part.kind().equals("CronJob")) {
            places.addAll(List.of("spec.jobTemplate.metadata", "spec.jobTemplate.spec.template.metadata"));
        } else if (inTemplates
                && (SCALABLE.contains(part.kind())
                        || part.kind().equals("DaemonSet")
                        || part.kind().equals("Job"))) {
            places.addAll(
                    field.equals("labels")
                            ? List.of("spec.template.metadata", "spec.volumeClaimTemplates.*.metadata")
                            : List.of("spec.template.metadata"));
        }
        JsonObject json = part.json();
        for (String place : places) {
            json = add(json, FieldPath.of(place + "." + field), true, pairs);
        }
        return part.with(json);
    }

    private static Part selecting(Part part, JsonObject pairs) {
        JsonObject json = part.json();
        if (part.kind().equals("Service") || part.kind().equals("ReplicationController")) {
            json = add(json, FieldPath.of("spec.selector"), true, pairs);
        } else if (SELECTING_WORKLOADS.contains(part.kind())) {
            json = add(json, FieldPath.of("spec.selector.matchLabels"), true, pairs);
        }
        for (FieldPath selector : BuiltInApi.schemaOf(json).isPresent() ? OTHER_SELECTORS : List.<FieldPath>of()) {
            json = add(json, selector, false, pairs);
        }
        return part.with(json);
    }

    private static JsonObject add(JsonObject json, FieldPath place, boolean creates, JsonObject pairs) {
        return pairs.isEmpty()
                ? json
                : place.update(json, creates, present -> present.asObject().withAll(pairs));
    }

    /** {@code replicas} and {@code images}. */
    static void adjust(Kustomization kustomization, List<Part> parts) {
        for (JsonObject entry : kustomization.entries("replicas", "name", "count")) {
            kustomization.context().charge(200L * parts.size());
            Predicate<Part> isMeant = part -> SCALABLE.contains(part.kind()) && part.isOrWas(entry.string("name"));
            if (parts.stream().noneMatch(isMeant)) {
                throw new BadInputException(
                        "resource with name " + entry.string("name")
                                + " does not match a config with the following GVK [Deployment.[noVer].[noGrp]"
                                + " ReplicaSet.[noVer].[noGrp] ReplicationController.[noVer].[noGrp] StatefulSet.[noVer].[noGrp]]");
            }
            parts.replaceAll(part -> isMeant.test(part)
                    ? part.with(part.json().with("spec", part.spec().with("replicas", entry.integer("count"))))
                    : part);
        }
        for (JsonObject entry : kustomization.entries("images", "name", "newName", "newTag", "digest")) {
            kustomization.context().spend(parts.size() * 10);
            kustomization.visit(parts);
            if (entry.get("newTag") instanceof JsonNumber) {
                throw new BadInputException(
                        "invalid Kustomization: json: cannot unmarshal number into Go struct field Image.images.newTag of type string");
            }
            parts.replaceAll(part -> part.with(withImage(part.json(), entry).asObject()));
        }
    }

    /** Wherever containers are, so that it works for custom resources too. */
    private static Json withImage(Json value, JsonObject entry) {
        if (value instanceof JsonArray items) {
            return items.map(item -> withImage(item, entry));
        }
        return !(value instanceof JsonObject object)
                ? value
                : object.mapValues((key, inner) -> inner instanceof JsonArray containers
                                && (key.equals("containers") || key.equals("initContainers"))
                        ? containers.map(container -> container.asObject().has("image")
                                ? container
                                        .asObject()
                                        .with(
                                                "image",
                                                image(container.asObject().string("image"), entry))
                                : container)
                        : withImage(inner, entry));
    }

    private static String image(String image, JsonObject entry) {
        int end = CharMatcher.anyOf(":@").indexIn(image, image.lastIndexOf('/') + 1);
        String name = end < 0 ? image : image.substring(0, end);
        if (!name.equals(entry.string("name")) && !image.equals(entry.string("name"))) {
            return image;
        }
        String version = (entry.has("newTag") ? ":" + entry.string("newTag") : "")
                + (entry.has("digest") ? "@" + entry.string("digest") : "");
        return entry.string("newName", name) + (version.isEmpty() ? image.substring(name.length()) : version);
    }
}
