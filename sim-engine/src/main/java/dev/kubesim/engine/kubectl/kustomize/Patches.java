package dev.kubesim.engine.kubectl.kustomize;

import dev.kubesim.engine.apiserver.patch.JsonPatch;
import dev.kubesim.engine.kubectl.client.PatchType;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** {@code patches}, and its two older spellings. */
final class Patches {
    private final Kustomization kustomization;
    private final List<Part> parts;
    private final Work work;

    Patches(Kustomization kustomization, List<Part> parts) {
        this.kustomization = kustomization;
        this.parts = parts;
        this.work = kustomization.context();
    }

    /** Before names and labels are changed. */
    void applyEarly() {
        for (String source : kustomization.json().strings("patchesStrategicMerge")) {
            JsonObject entry =
                    JsonObject.of(source.contains("\n") || source.startsWith("{") ? "patch" : "path", source);
            for (Json patch : read("PatchStrategicMergeTransformer", entry)) {
                change(namedBy(patch, ""), part -> merged(part, patch.asObject(), entry));
            }
        }
        kustomization.json().objects("patches").forEach(entry -> apply(entry, read("PatchTransformer", entry)));
    }

    /** After them. */
    void applyLate() {
        kustomization
                .json()
                .objects("patchesJson6902")
                .forEach(entry -> apply(entry, read("PatchJson6902Transformer", entry)));
    }

    private List<Json> read(String plugin, JsonObject written) {
        JsonObject entry = written.withUnlessEmpty("patch", written.string("patch"));
        try {
            return parse(entry);
        } catch (BadInputException e) {
            throw new BadInputException(
                    "trouble configuring builtin " + plugin + " with config: `\n" + YamlText.write(entry, work) + "`: "
                            + e.getMessage(),
                    e);
        }
    }

    /** Operations that start with a bracket must be JSON, though YAML allows the same shape. */
    private List<Json> parse(JsonObject entry) {
        if (entry.has("path") == entry.has("patch")) {
            throw new BadInputException((entry.has("path")
                            ? "patch and path can't be set at the same time\n"
                            : "must specify one of patch and path in\n")
                    + YamlText.write(entry, work));
        }
        String text = entry.has("patch")
                ? entry.string("patch").strip()
                : Kustomization.during(
                        "failed to get the patch file from path(" + entry.string("path") + ")",
                        () -> kustomization.text(entry.string("path")));
        try {
            List<Json> documents = YamlText.parseAllKeepingWords(text, work);
            if (documents.stream().allMatch(document -> document instanceof JsonArray || isObject(document))) {
                return text.startsWith("[") ? List.of(JsonText.parse(text)) : documents;
            }
        } catch (BadInputException unreadable) {
            throw new BadInputException("unable to parse SM or JSON patch from " + source(entry), unreadable);
        }
        throw new BadInputException("unable to parse SM or JSON patch from " + source(entry));
    }

    private static boolean isObject(Json document) {
        Part part = Part.of(document.asObject());
        return !part.kind().isEmpty() && !part.name().isEmpty();
    }

    private static String source(JsonObject entry) {
        return entry.has("path")
                ? "[path: " + GoStrings.quote(entry.string("path")) + "]"
                : "[patch: " + GoStrings.quote(entry.string("patch").strip()) + "]";
    }

    private void apply(JsonObject entry, List<Json> patches) {
        if (entry.has("target") && patches.size() > 1) {
            throw new BadInputException(
                    "Multiple Strategic-Merge Patches in one `patches` entry is not allowed to set `patches.target` field: "
                            + source(entry));
        }
        for (Json patch : patches) {
            if (patch instanceof JsonArray && !entry.has("target")) {
                throw new BadInputException("must specify a target for JSON patch " + source(entry));
            }
            change(
                    entry.has("target")
                            ? part -> part.isTargetOf(entry.object("target"), work)
                            : namedBy(
                                    patch,
                                    "no resource matches strategic merge patch \""
                                            + Part.of(patch.asObject()).id() + "\": "),
                    part -> patch instanceof JsonArray operations
                            ? operated(part, operations)
                            : merged(part, patch.asObject(), entry));
        }
    }

    private void change(Predicate<Part> isTarget, UnaryOperator<Part> change) {
        kustomization.context().spend(parts.size());
        work.charge(1000L * parts.size());
        parts.replaceAll(part -> isTarget.test(part) ? change.apply(part) : part);
        parts.removeIf(part -> part.json().isEmpty());
    }

    private Predicate<Part> namedBy(Json patch, String complaint) {
        Id id = Part.of(patch.asObject()).id();
        Predicate<Part> isNamed = part -> part.isOrWas(id::isSameAs);
        long matches = parts.stream().filter(isNamed).count();
        if (matches != 1) {
            throw new BadInputException(complaint + (matches == 0 ? "no" : "multiple") + " matches for Id " + id
                    + "; failed to find unique target for patch " + id);
        }
        return isNamed;
    }

    /** Kustomize keeps notes in each object's annotations, so there is always such a field to add to. */
    private Part operated(Part part, JsonArray operations) {
        JsonObject json = part.json().with("metadata", part.metadata().with("annotations", part.annotations()));
        try {
            return part.remembered().with(PatchType.JSON.apply(json, operations, work));
        } catch (JsonPatch.MissingPath missing) {
            throw new BadInputException(complaint(missing), missing);
        }
    }

    private static String complaint(JsonPatch.MissingPath missing) {
        String operation = missing.operation().string("op");
        String path = missing.operation().string("path");
        String last = path.substring(path.lastIndexOf('/') + 1);
        String where = "error in " + operation + " for path: '" + path + "': ";
        return switch (missing.lack()) {
            case HOLDER ->
                operation + " operation does not apply: doc is missing path: "
                        + (operation.equals("replace") ? path : GoStrings.quote(path)) + ": missing value";
            case KEY -> where + "Unable to remove nonexistent key: " + last + ": missing value";
            case INDEX ->
                operation.equals("replace")
                        ? "replace operation does not apply: doc is missing key: " + path + ": missing value"
                        : where + "Unable to access invalid index: " + last + ": invalid index referenced";
        };
    }

    private Part merged(Part part, JsonObject patch, JsonObject entry) {
        Part given = Part.of(patch);
        boolean renames = entry.object("options").bool("allowNameChange");
        boolean retypes = entry.object("options").bool("allowKindChange");
        JsonObject fields = patch.with("apiVersion", part.apiVersion())
                .with("kind", retypes ? given.kind() : part.kind())
                .with(
                        "metadata",
                        given.metadata()
                                .with("name", renames ? given.name() : part.name())
                                .withUnlessEmpty("namespace", part.namespace()));
        return (renames || retypes ? part.remembered() : part).with(Merging.apply(part.json(), fields, work));
    }
}
