package dev.kubesim.engine.kubectl.kustomize;

import dev.kubesim.engine.apiserver.selection.LabelSelectors;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One object on its way through a build.
 *
 * @param earlierIds by which overlays and references may still know it, the first one first
 * @param prefixes that layers have given its name, the outermost last; likewise the suffixes
 * @param needsHash whether its name is to get a hash of its content at the very end
 */
record Part(JsonObject json, List<Id> earlierIds, List<String> prefixes, List<String> suffixes, boolean needsHash)
        implements KubeObject {
    static Part of(JsonObject json) {
        return new Part(json, List.of(), List.of(), List.of(), false);
    }

    Part with(JsonObject changed) {
        return new Part(changed, earlierIds, prefixes, suffixes, needsHash);
    }

    Part withHash(boolean needed) {
        return new Part(json, earlierIds, prefixes, suffixes, needed);
    }

    /** Before a change that may give it another name or namespace. Only then can a reference find it. */
    Part remembered() {
        return earlierIds.contains(id()) ? this : new Part(json, plus(earlierIds, id()), prefixes, suffixes, needsHash);
    }

    Part renamed(String newName) {
        return remembered().with(json.with("metadata", metadata().with("name", newName)));
    }

    Part affixed(String prefix, String suffix) {
        Part prefixed = prefix.isEmpty() ? this : renamed(prefix + name());
        Part both = suffix.isEmpty() ? prefixed : prefixed.renamed(prefixed.name() + suffix);
        return new Part(
                both.json,
                both.earlierIds,
                prefix.isEmpty() ? prefixes : plus(prefixes, prefix),
                suffix.isEmpty() ? suffixes : plus(suffixes, suffix),
                needsHash);
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }

    Id id() {
        return Id.of(this);
    }

    Id firstId() {
        return earlierIds.isEmpty() ? id() : earlierIds.get(0);
    }

    boolean isOrWas(Predicate<Id> test) {
        return test.test(id()) || earlierIds.stream().anyMatch(test);
    }

    /** Whether the target of a patch means this one. Its fields are regular expressions. */
    boolean isTargetOf(JsonObject target, Work work) {
        Trees.charge(work, target, 300, 100);
        Id wanted = Id.selectedBy(target);
        List<Id> ids = List.of(id(), firstId());
        return matches(wanted.group(), id().group(), work)
                && matches(wanted.version(), id().version(), work)
                && matches(wanted.kind(), kind(), work)
                && ids.stream().anyMatch(id -> matches(wanted.namespace(), id.effectiveNamespace(), work))
                && ids.stream().anyMatch(id -> matches(wanted.name(), id.name(), work))
                && hasMarksOf(target, work);
    }

    boolean hasMarksOf(JsonObject selector, Work work) {
        Trees.charge(work, selector, 300, 100);
        return LabelSelectors.parse(selector.string("labelSelector")).matches(labels())
                && LabelSelectors.parse(selector.string("annotationSelector")).matches(annotations());
    }

    private static boolean matches(String pattern, String value, Work work) {
        return pattern.isEmpty()
                || Regexes.matcher(Regexes.compile(pattern, work), value, work).matches();
    }
}
