package dev.kubesim.engine.kubectl.kustomize;

import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.function.Predicate;

/** {@code patches}, and its two older spellings. */
final class Patches {
    private static final String[] FIELDS = {"path", "patch", "target", "options"};

    private Patches() {}

    /** Before names and labels are changed. */
    static void applyEarly(Kustomization kustomization, List<Part> parts) {
        for (String source : kustomization.json().strings("patchesStrategicMerge")) {
            apply(kustomization, JsonObject.of(source.contains("\n") ? "patch" : "path", source), parts);
        }
        kustomization.entries("patches", FIELDS).forEach(entry -> apply(kustomization, entry, parts));
    }

    /** After them. */
    static void applyLate(Kustomization kustomization, List<Part> parts) {
        kustomization.entries("patchesJson6902", FIELDS).forEach(entry -> apply(kustomization, entry, parts));
    }

    private static void apply(Kustomization kustomization, JsonObject entry, List<Part> parts) {
        if (entry.has("path") == entry.has("patch")) {
            throw new BadInputException("must specify one of patch and path in " + entry);
        }
        for (Json patch : entry.has("path")
                ? kustomization.documents(entry.string("path"))
                : YamlText.parseAll(entry.string("patch"), kustomization.context())) {
            kustomization.context().spend(parts.size());
            kustomization.context().charge(200L * parts.size());
            Predicate<Part> isTarget = entry.has("target")
                    ? part -> part.isSelectedBy(entry.object("target"), kustomization.context())
                    : namedBy(patch, parts);
            parts.replaceAll(part -> isTarget.test(part)
                    ? patched(part, patch, entry.object("options"), kustomization.context())
                    : part);
            parts.removeIf(part -> part.json().isEmpty());
        }
    }

    private static Predicate<Part> namedBy(Json patch, List<Part> parts) {
        if (patch instanceof JsonArray) {
            throw new BadInputException("must specify a target for JSON patch " + patch);
        }
        Part named = Part.of(patch.asObject());
        Predicate<Part> isNamed = part -> part.kind().equals(named.kind())
                && part.isOrWas(named.name())
                && (named.namespace().isEmpty() || named.namespace().equals(part.namespace()));
        if (parts.stream().noneMatch(isNamed)) {
            throw new BadInputException("no resource matches strategic merge patch \"" + named.id()
                    + "\": no matches for Id " + named.id() + "; failed to find unique target for patch " + named.id());
        }
        return isNamed;
    }

    /** A part that the patch deletes comes back empty. */
    private static Part patched(Part part, Json patch, JsonObject options, Work work) {
        if (patch instanceof JsonArray) {
            Part changed = part.with(PatchType.JSON.apply(part.json(), patch, work));
            return changed.name().equals(part.name())
                    ? changed
                    : part.renamed(changed.name()).with(changed.json());
        } else if (patch.asObject().string("$patch").equals("delete")) {
            return part.with(JsonObject.EMPTY);
        }
        Part given = Part.of(patch.asObject());
        Part target = options.bool("allowNameChange") ? part.renamed(given.name()) : part;
        JsonObject fields = given.json()
                .without("apiVersion")
                .with("kind", options.bool("allowKindChange") ? given.kind() : null)
                .with("metadata", given.metadata().without("name").without("namespace"));
        return target.with((BuiltInApi.schemaOf(part.json()).isPresent() ? PatchType.STRATEGIC : PatchType.MERGE)
                .apply(target.json(), fields, work));
    }
}
