package dev.kubesim.engine.apiserver.store;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.ObjectKey;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The contents of one index on one shelf. */
final class Postings {
    private final Index index;
    private final Map<String, NavigableMap<ObjectKey, Slot>> slotsByTerm = new LinkedHashMap<>();

    Postings(Index index, Collection<Slot> slots) {
        this.index = index;
        slots.forEach(slot -> move(slot, null, slot.object));
    }

    NavigableMap<ObjectKey, Slot> get(String term) {
        return slotsByTerm.getOrDefault(term, Collections.emptyNavigableMap());
    }

    void move(Slot slot, @Nullable JsonObject before, @Nullable JsonObject after) {
        Json oldPart = before == null ? null : index.part().apply(before);
        Json newPart = after == null ? null : index.part().apply(after);
        if (oldPart == newPart) {
            return;
        }
        List<String> old = oldPart == null ? List.of() : index.terms().apply(oldPart);
        List<String> current = newPart == null ? List.of() : index.terms().apply(newPart);
        if (old.equals(current)) {
            return;
        }
        for (String term : old) {
            slotsByTerm.computeIfPresent(term, (unused, slots) -> {
                slots.remove(slot.key);
                return slots.isEmpty() ? null : slots;
            });
        }
        for (String term : current) {
            slotsByTerm.computeIfAbsent(term, unused -> new TreeMap<>()).put(slot.key, slot);
        }
    }
}
