package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.re2j.Pattern;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The changes that a kustomization makes to its objects' namespaces, names, replicas and images. */
final class Transformers {
    private static final ImmutableSet<String> NEVER_RENAMED =
            ImmutableSet.of("CustomResourceDefinition", "APIService", "Namespace");
    private static final List<String> SCALABLE =
            List.of("Deployment", "StatefulSet", "ReplicaSet", "ReplicationController");

    private static final List<Place> NAMESPACES = Stream.of(
                    Place.each("v1/Namespace", "metadata/name", true),
                    Place.each("apiregistration.k8s.io//APIService", "spec/service/namespace", true),
                    Place.each(
                            "apiextensions.k8s.io//CustomResourceDefinition",
                            "spec/conversion/webhook/clientConfig/service/namespace",
                            false))
            .flatMap(List::stream)
            .toList();

    /** These get a second pass, which shows only in a tagSuffix: it is added twice. */
    private static final List<Place> USUAL_IMAGES = Place.each(
            "",
            "spec/containers/image spec/initContainers/image spec/template/spec/containers/image spec/template/spec/initContainers/image",
            false);

    private Transformers() {}

    /** {@code namespace}, {@code namePrefix} and {@code nameSuffix}. */
    static void place(Kustomization kustomization, List<Part> parts) {
        String namespace = kustomization.json().string("namespace");
        if (!namespace.isEmpty()) {
            kustomization.visit(parts);
            parts.replaceAll(part -> moved(part.remembered(), namespace));
            Map<String, Part> seen = new TreeMap<>();
            for (Part part : parts) {
                Part twin = seen.put(part.id().type() + "/" + part.name(), part);
                if (twin != null) {
                    throw new BadInputException(
                            "namespace transformation produces ID conflict: [" + twin.json() + " " + part.json() + "]");
                }
            }
        }
        String prefix = kustomization.json().string("namePrefix");
        String suffix = kustomization.json().string("nameSuffix");
        kustomization.context().charge(parts.size() * (1000 + 10L * (prefix.length() + suffix.length())));
        parts.replaceAll(part -> NEVER_RENAMED.contains(part.kind()) ? part : part.affixed(prefix, suffix));
    }

    /** Of a binding's subjects only one named "default" moves here. The others follow their accounts, as references. */
    private static Part moved(Part part, String namespace) {
        JsonObject json = part.id().isClusterScoped()
                ? part.json()
                : part.json().with("metadata", part.metadata().with("namespace", namespace));
        Part moved = part.with(
                part.kind().endsWith("RoleBinding")
                        ? json.updateEach(
                                "subjects",
                                subject -> subject.string("name").equals("default")
                                        ? subject.with("namespace", namespace)
                                        : subject)
                        : json);
        for (Place place : NAMESPACES) {
            moved = place.update(moved, unused -> Json.of(namespace));
        }
        return moved;
    }

    /** {@code replicas} and {@code images}. */
    static void adjust(Kustomization kustomization, List<Part> parts) {
        for (JsonObject entry : kustomization.json().objects("replicas")) {
            kustomization.context().charge(500L * parts.size());
            Predicate<Part> isMeant = part -> SCALABLE.contains(part.kind())
                    && part.isOrWas(id -> id.name().equals(entry.string("name")));
            if (parts.stream().noneMatch(isMeant)) {
                throw new BadInputException("resource with name " + entry.string("name")
                        + " does not match a config with the following GVK "
                        + SCALABLE.stream()
                                .map(kind -> Id.ofType(kind).type())
                                .collect(Collectors.joining(" ", "[", "]")));
            }
            parts.replaceAll(part -> isMeant.test(part)
                    ? part.with(part.json().with("spec", part.spec().with("replicas", entry.integer("count"))))
                    : part);
        }
        for (JsonObject entry : kustomization.json().objects("images")) {
            kustomization.context().spend(parts.size() * 10);
            kustomization.visit(parts);
            Pattern meant = Regexes.compile(
                    entry.string("name") + "(:[\\w.{}-]*)?(@sha256:[\\w.{}-]*)?", kustomization.context());
            UnaryOperator<Json> change = image -> Regexes.matcher(meant, image.asText(), kustomization.context())
                            .matches()
                    ? Json.of(image(image.asText(), entry))
                    : image;
            parts.replaceAll(part -> part.kind().equals("CustomResourceDefinition")
                    ? part
                    : part.with(withImages(part.json(), change).asObject()));
            USUAL_IMAGES.forEach(place -> parts.replaceAll(part -> place.update(part, change)));
        }
    }

    /** Wherever containers are, so that it works for custom resources too. */
    private static Json withImages(Json value, UnaryOperator<Json> change) {
        if (value instanceof JsonArray items) {
            return items.map(item -> withImages(item, change));
        }
        return !(value instanceof JsonObject object)
                ? value
                : object.mapValues((key, inner) -> inner instanceof JsonArray containers
                                && (key.equals("containers") || key.equals("initContainers"))
                        ? containers.map(item -> item instanceof JsonObject container && container.has("image")
                                ? container.with("image", change.apply(container.get("image")))
                                : item)
                        : withImages(inner, change));
    }

    private static String image(String image, JsonObject entry) {
        int end = CharMatcher.anyOf(":@").indexIn(image, image.indexOf('/') + 1);
        String name = end < 0 ? image : image.substring(0, end);
        String old = image.substring(name.length());
        String version = led(":", entry.string("newTag")) + led("@", entry.string("digest"));
        if (version.isEmpty() && !entry.string("tagSuffix").isEmpty()) {
            version = (old.startsWith(":") ? Cut.at('@', old).before() : ":") + entry.string("tagSuffix");
        }
        return (entry.string("newName").isEmpty() ? name : entry.string("newName"))
                + (version.isEmpty() ? old : version);
    }

    private static String led(String mark, String text) {
        return text.isEmpty() ? "" : mark + text;
    }
}
