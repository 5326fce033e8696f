package dev.kubesim.engine.kubectl.kustomize;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code labels}, {@code commonLabels} and {@code commonAnnotations}. */
final class Marks {
    private static final String SPREADING = Stream.of("podAffinity", "podAntiAffinity")
            .flatMap(kind -> Stream.of(
                    kind + "/requiredDuringSchedulingIgnoredDuringExecution",
                    kind + "/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm"))
            .map(term -> "spec/template/spec/affinity/" + term + "/labelSelector/matchLabels ")
            .collect(Collectors.joining(
                    "", "", "spec/template/spec/topologySpreadConstraints/labelSelector/matchLabels"));

    private static final List<Place> SELECTORS = Stream.of(
                    Place.each("v1/Service v1/ReplicationController", "spec/selector", true),
                    Place.each("Deployment ReplicaSet DaemonSet apps//StatefulSet", "spec/selector/matchLabels", true),
                    Place.each("apps//Deployment apps//StatefulSet", SPREADING, false),
                    Place.each("batch//Job policy//PodDisruptionBudget", "spec/selector/matchLabels", false),
                    Place.each("batch//CronJob", "spec/jobTemplate/spec/selector/matchLabels", false),
                    Place.each(
                            "networking.k8s.io//NetworkPolicy",
                            "spec/podSelector/matchLabels spec/ingress/from/podSelector/matchLabels spec/egress/to/podSelector/matchLabels",
                            false))
            .flatMap(List::stream)
            .toList();

    private Marks() {}

    static void apply(Kustomization kustomization, List<Part> parts) {
        for (JsonObject entry : kustomization.json().objects("labels")) {
            List<Place> places = labelPlaces(entry.bool("includeSelectors"), entry.bool("includeTemplates"));
            entry.objects("fields")
                    .forEach(field ->
                            places.add(Place.of(Id.selectedBy(field), field.string("path"), field.bool("create"))));
            add(kustomization, parts, places, entry.object("pairs"));
        }
        add(kustomization, parts, labelPlaces(true, true), kustomization.json().object("commonLabels"));
        add(
                kustomization,
                parts,
                metadata("annotations", true),
                kustomization.json().object("commonAnnotations"));
    }

    private static List<Place> labelPlaces(boolean inSelectors, boolean inTemplates) {
        List<Place> places = metadata("labels", inSelectors || inTemplates);
        if (inSelectors || inTemplates) {
            places.addAll(Place.each("apps//StatefulSet", "spec/volumeClaimTemplates[]/metadata/labels", true));
        }
        places.addAll(inSelectors ? SELECTORS : List.of());
        return places;
    }

    private static List<Place> metadata(String field, boolean inTemplates) {
        List<Place> places = Place.each("", "metadata/" + field, true);
        if (inTemplates) {
            places.addAll(Place.each(
                    "v1/ReplicationController Deployment ReplicaSet DaemonSet apps//StatefulSet batch//Job",
                    "spec/template/metadata/" + field,
                    true));
            places.addAll(Place.each(
                    "batch//CronJob",
                    "spec/jobTemplate/metadata/" + field + " spec/jobTemplate/spec/template/metadata/" + field,
                    true));
        }
        return places;
    }

    private static void add(Kustomization kustomization, List<Part> parts, List<Place> places, JsonObject pairs) {
        kustomization.context().charge(10_000);
        if (pairs.isEmpty()) {
            return;
        }
        kustomization.context().spend(parts.size());
        kustomization.visit(parts);
        for (Place place : places) {
            kustomization.context().charge(300L * parts.size() * place.steps().size());
            parts.replaceAll(part -> place.update(part, present -> {
                kustomization
                        .context()
                        .charge(300L * (pairs.size() + present.asObject().size()));
                return present.asObject().withAll(pairs);
            }));
        }
    }
}
