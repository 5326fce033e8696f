package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.selection.LabelSelectors;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One object on its way through a build.
 *
 * @param earlierNames by which overlays may still know it, the latest last
 * @param needsHash whether its name is to get a hash of its content at the very end
 */
record Part(JsonObject json, List<String> earlierNames, boolean needsHash) implements KubeObject {
    private static final Set<String> CLUSTER_SCOPED = BuiltInApi.groupVersions().stream()
            .flatMap(version -> version.resources().stream())
            .filter(resource -> !resource.kind().isNamespaced())
            .map(resource -> resource.kind().name())
            .collect(ImmutableSet.toImmutableSet());

    static Part of(JsonObject json) {
        return new Part(json, List.of(), false);
    }

    Part with(JsonObject changed) {
        return new Part(changed, earlierNames, needsHash);
    }

    Part renamed(String newName) {
        return new Part(
                json.with("metadata", metadata().with("name", newName)),
                Stream.concat(earlierNames.stream(), Stream.of(name())).toList(),
                needsHash);
    }

    boolean isOrWas(String someName) {
        return name().equals(someName) || earlierNames.contains(someName);
    }

    boolean isNamespaced() {
        return !CLUSTER_SCOPED.contains(kind());
    }

    String group() {
        return apiVersion().contains("/") ? Cut.at('/', apiVersion()).before() : "";
    }

    String version() {
        return apiVersion().substring(apiVersion().indexOf('/') + 1);
    }

    /** "Deployment.v1.apps/web.[noNs]". */
    String id() {
        return kind() + "." + version() + "." + (group().isEmpty() ? "[noGrp]" : group()) + "/" + name() + "."
                + (namespace().isEmpty() ? "[noNs]" : namespace());
    }

    /** Whether the target of a patch or a replacement means this one. Its fields are regular expressions. */
    boolean isSelectedBy(JsonObject target, Work work) {
        Trees.charge(work, target, 300, 100);
        return matches(target, "group", group(), work)
                && matches(target, "version", version(), work)
                && matches(target, "kind", kind(), work)
                && matches(target, "namespace", namespace().isEmpty() ? "default" : namespace(), work)
                && Stream.concat(Stream.of(name()), earlierNames.stream())
                        .anyMatch(known -> matches(target, "name", known, work))
                && LabelSelectors.parse(target.string("labelSelector")).matches(labels())
                && LabelSelectors.parse(target.string("annotationSelector")).matches(annotations());
    }

    private static boolean matches(JsonObject target, String field, String value, Work work) {
        return target.string(field).isEmpty()
                || Regexes.matcher(Regexes.compile(target.string(field), work), value, work)
                        .matches();
    }
}
