package dev.kubesim.engine.apiserver.fields;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.apiserver.schema.Schema;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.text.Memo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Records what one manager writes to an object, through a subresource or "". */
public record FieldManager(Schema schema, String name, String subresource, long nowMillis) {
    private static final int MAX_UPDATERS = 10;
    private static final String OLDEST_UPDATERS = "ancient-changes";

    /** Replicas and Events that are created in the same second have the same managers, and share them. */
    private static final Memo<Handover, JsonArray> CREATIONS = new Memo<>(
            1021, Handover::result, (handover, result) -> handover.difference().isSmall() && Trees.isSmall(result));

    /** All that decides an object's managers after an ordinary write. */
    private record Handover(
            JsonArray owners, Difference difference, String name, String subresource, String apiVersion, long second) {
        JsonArray result() {
            Ownership mine = null;
            List<Ownership> result = new ArrayList<>();
            for (Ownership owner : owners.view(Ownership::new)) {
                JsonObject kept = FieldSet.minus(owner.fields(), difference.removed());
                if (owner.is(name, Ownership.UPDATE, subresource)) {
                    mine = owner.withFields(kept);
                } else {
                    result.add(owner.withFields(FieldSet.minus(kept, difference.written())));
                }
            }
            if (difference.written() != null) {
                mine = mine != null ? mine : Ownership.begin(name, Ownership.UPDATE, apiVersion, subresource);
                mine = mine.withFields(FieldSet.union(mine.fields(), difference.written()));
                mine = subresource.equals("scale") ? mine : mine.at(second * 1000);
            }
            if (mine != null) {
                result.add(mine);
            }
            return entriesOf(result);
        }
    }

    /** Whether a write would change nothing but the times of its managers, which makes it no change. */
    public static boolean differsOnlyInTimes(JsonObject old, JsonObject updated) {
        if (old.size() != updated.size()) {
            return false;
        }
        for (int index = 0; index < old.size(); index++) {
            String field = old.keyAt(index);
            if (!field.equals("metadata") && !old.valueAt(index).matches(updated.get(field))) {
                return false;
            }
        }
        return old.equals(updated)
                || withoutTimes(old.object("metadata")).equals(withoutTimes(updated.object("metadata")));
    }

    private static JsonObject withoutTimes(JsonObject metadata) {
        return metadata.updateEach("managedFields", entry -> entry.without("time"));
    }

    /**
     * Gives this manager the fields that an ordinary write changes, and takes them from all others.
     *
     * @param old the empty object on creation
     */
    public JsonObject recordUpdate(JsonObject old, JsonObject updated) {
        JsonArray owners = ownersBefore(old, updated);
        // An object that has lost its managers, or never had any, is not tracked again until someone applies to it.
        if (owners.isEmpty() && !old.isEmpty()) {
            return withEntries(updated, owners);
        }
        Difference difference = Difference.ofObjects(schema, old, updated);
        Handover handover = new Handover(
                owners, difference, name, subresource, updated.string("apiVersion"), Math.floorDiv(nowMillis, 1000));
        return withEntries(updated, owners.isEmpty() ? CREATIONS.apply(handover) : handover.result());
    }

    /** A client may rewrite the managers, or clear them with one empty entry. One that sends none changes none. */
    private JsonArray ownersBefore(JsonObject old, JsonObject updated) {
        JsonArray stored = old.object("metadata").array("managedFields");
        JsonArray sent = updated.object("metadata").array("managedFields");
        if (!subresource.isEmpty() || sent.isEmpty()) {
            return stored;
        } else if (sent.size() == 1 && sent.get(0).asObject().isEmpty()) {
            return JsonArray.EMPTY;
        }
        return sent.equals(stored) || !Ownership.of(updated).stream().allMatch(Ownership::isWellFormed) ? stored : sent;
    }

    static JsonObject withOwners(JsonObject object, List<Ownership> owners) {
        return withEntries(object, entriesOf(owners));
    }

    private static JsonObject withEntries(JsonObject object, JsonArray entries) {
        return object.with("metadata", object.object("metadata").withUnlessEmpty("managedFields", entries));
    }

    private static JsonArray entriesOf(List<Ownership> owners) {
        List<Ownership> kept = new ArrayList<>(owners);
        kept.removeIf(owner -> owner.fields() == null);
        kept.sort(Ownership.ORDER);
        if (kept.size() > MAX_UPDATERS) {
            mergeOldestUpdaters(kept);
        }
        return JsonArray.copyOf(kept);
    }

    private static void mergeOldestUpdaters(List<Ownership> owners) {
        int first = Iterables.indexOf(owners, owner -> owner.operation().equals(Ownership.UPDATE));
        if (first >= 0 && owners.size() - first > MAX_UPDATERS) {
            List<Ownership> oldest = owners.subList(first, owners.size() - MAX_UPDATERS + 1);
            Ownership merged = new Ownership(oldest.get(oldest.size() - 1)
                            .json()
                            .with("manager", OLDEST_UPDATERS)
                            .without("subresource"))
                    .withFields(FieldSet.unionOf(oldest.stream()
                            .flatMap(owner -> Stream.ofNullable(owner.fields()))
                            .toList()));
            oldest.clear();
            owners.add(first, merged);
        }
    }
}
