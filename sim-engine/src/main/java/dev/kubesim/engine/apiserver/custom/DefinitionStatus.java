package dev.kubesim.engine.apiserver.custom;

import dev.kubesim.engine.model.Condition;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Accepts a definition's names and establishes it. In Kubernetes two controllers do this a moment after the write;
 * here it is part of the write, so a script may use its new resource on its next line.
 */
public final class DefinitionStatus {
    private DefinitionStatus() {}

    /** @param others the cluster's definitions, whose names in the same group are taken */
    public static JsonObject of(Definition definition, List<Definition> others, long nowMillis) {
        JsonObject names = definition.spec().object("names");
        Optional<Condition> conflict = others.stream()
                .filter(other -> other.group().equals(definition.group())
                        && !other.name().equals(definition.name()))
                .flatMap(other -> conflict(names, other.acceptedNames()).stream())
                .findFirst();
        JsonObject status = conflict.isEmpty() ? definition.status().with("acceptedNames", names) : definition.status();
        status = conflict.orElse(Condition.of("NamesAccepted", true, "NoConflicts", "no conflicts found"))
                .setIn(status, nowMillis);
        Condition established = conflict.isEmpty() || definition.isEstablished()
                ? Condition.of("Established", true, "InitialNamesAccepted", "the initial names have been accepted")
                : Condition.of("Established", false, "NotAccepted", "not all names are accepted");
        Set<String> stored = new LinkedHashSet<>(status.strings("storedVersions"));
        definition.versions().stream()
                .filter(version -> version.bool("storage"))
                .forEach(version -> stored.add(version.string("name")));
        return established.setIn(status, nowMillis).with("storedVersions", stored);
    }

    private static Optional<Condition> conflict(JsonObject wanted, JsonObject taken) {
        List<String> resources = new ArrayList<>(taken.strings("shortNames"));
        resources.addAll(List.of(taken.string("plural"), taken.string("singular")));
        List<String> kinds = List.of(taken.string("kind"), taken.string("listKind"));
        return inUse("ListKind", List.of(wanted.string("listKind")), kinds)
                .or(() -> inUse("Kind", List.of(wanted.string("kind")), kinds))
                .or(() -> inUse("ShortNames", wanted.strings("shortNames"), resources))
                .or(() -> inUse("Singular", List.of(wanted.string("singular")), resources))
                .or(() -> inUse("Plural", List.of(wanted.string("plural")), resources));
    }

    private static Optional<Condition> inUse(String role, List<String> wanted, List<String> taken) {
        return wanted.stream()
                .filter(taken::contains)
                .findFirst()
                .map(name -> Condition.of(
                        "NamesAccepted", false, role + "Conflict", GoStrings.quote(name) + " is already in use"));
    }
}
