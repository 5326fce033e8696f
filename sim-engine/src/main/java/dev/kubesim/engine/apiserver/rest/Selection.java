package dev.kubesim.engine.apiserver.rest;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.custom.CustomVersion;
import dev.kubesim.engine.apiserver.registry.ResourceType;
import dev.kubesim.engine.apiserver.selection.FieldSelector;
import dev.kubesim.engine.apiserver.selection.LabelSelectors;
import dev.kubesim.engine.apiserver.selection.SelectableFields;
import dev.kubesim.engine.apiserver.store.Index;
import dev.kubesim.engine.apiserver.store.Revision;
import dev.kubesim.engine.apiserver.store.Shelf;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.Work;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects that a list, a watch or a deletion of a collection is about. */
final class Selection {
    private final Work work;
    private final ResourceType type;
    private final String namespace;
    private final LabelSelector labels;
    private final FieldSelector fields;
    private final Predicate<JsonObject> fieldsMatch;

    Selection(Call call) {
        type = call.type();
        work = call.work();
        namespace = call.namespace();
        labels = LabelSelectors.parse(call.request().parameter("labelSelector"));
        String named = call.route().name().isEmpty()
                ? ""
                : ",metadata.name=" + call.route().name();
        fields = FieldSelector.parse(call.request().parameter("fieldSelector") + named);
        fieldsMatch = SelectableFields.matcher(
                call.kind(), type.custom().map(CustomVersion::selectableFields).orElse(null), fields);
    }

    boolean isEverything() {
        return labels.matchesEverything() && fields.terms().isEmpty();
    }

    boolean matches(@Nullable JsonObject stored) {
        if (stored == null) {
            return false;
        }
        Resource object = new Resource(stored);
        work.charge(100 + labels.nanosToMatch() + 100L * fields.terms().size());
        return (namespace.isEmpty() || namespace.equals(object.namespace()))
                && labels.matches(object.labels())
                && (fields.terms().isEmpty() || fieldsMatch.test(type.present(type.load(stored))));
    }

    /** The stored objects that match now, sorted by key. */
    List<JsonObject> current(Shelf shelf) {
        work.charge(labels.nanosToSelect(shelf.size()));
        if (fields.terms().isEmpty()) {
            return shelf.list(namespace, labels, Function.identity());
        }
        return candidates(shelf).stream().filter(this::matches).toList();
    }

    /** The same after a key, and as of an earlier revision, which the shelf's history must reach back to. */
    List<JsonObject> after(ObjectKey lastKey, Shelf shelf, long revision) {
        List<JsonObject> all = asOf(shelf, revision);
        int found = Collections.binarySearch(Lists.transform(all, object -> new Resource(object).key()), lastKey);
        return all.subList(found < 0 ? -found - 1 : found + 1, all.size());
    }

    private List<JsonObject> asOf(Shelf shelf, long revision) {
        List<Revision> later = shelf.history().after(revision);
        if (later.isEmpty()) {
            return current(shelf);
        }
        SortedMap<ObjectKey, JsonObject> objects = new TreeMap<>();
        current(shelf).forEach(object -> objects.put(new Resource(object).key(), object));
        for (Revision undone : Lists.reverse(later)) {
            objects.compute(
                    new Resource(undone.latest()).key(),
                    (key, object) -> matches(undone.before()) ? undone.before() : null);
        }
        return List.copyOf(objects.values());
    }

    private List<JsonObject> candidates(Shelf shelf) {
        Optional<String> name = fields.requiredValue("metadata.name");
        Optional<String> node = fields.requiredValue("spec.nodeName");
        Optional<String> involved = fields.requiredValue("involvedObject.name");
        if (name.isPresent() && (!namespace.isEmpty() || !type.kind().isNamespaced())) {
            return Stream.ofNullable(shelf.get(new ObjectKey(namespace, name.get())))
                    .toList();
        } else if (node.isPresent() && type.kind().equals(Kinds.POD)) {
            return shelf.lookUp(Index.NODE_NAME, node.get(), Function.identity());
        } else if (involved.isPresent() && type.kind().equals(Kinds.EVENT)) {
            return shelf.lookUp(Index.INVOLVED_NAME, involved.get(), Function.identity());
        }
        return shelf.list(namespace, labels, Function.identity());
    }
}
