package dev.kubesim.engine.kubectl.kustomize;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;

/** {@code replacements}: copies a field of one object into fields of others. */
final class Replacements {
    private Replacements() {}

    static void apply(Kustomization kustomization, List<Part> parts) {
        for (JsonObject entry : kustomization.entries("replacements", "path", "source", "sourceValue", "targets")) {
            for (Json document : entry.has("path") ? kustomization.documents(entry.string("path")) : List.of(entry)) {
                (document instanceof JsonArray several ? several.items() : List.of(document))
                        .forEach(one -> replace(kustomization, one.asObject(), parts));
            }
        }
    }

    private static void replace(Kustomization kustomization, JsonObject replacement, List<Part> parts) {
        Work work = kustomization.context();
        Json value = replacement.has("sourceValue")
                ? replacement.get("sourceValue")
                : valueOf(replacement.object("source"), parts, work);
        for (JsonObject target : replacement.objects("targets")) {
            kustomization.context().spend(parts.size());
            parts.replaceAll(part -> part.isSelectedBy(target.object("select"), work)
                            && target.objects("reject").stream()
                                    .noneMatch(rejected -> part.isSelectedBy(rejected, work))
                    ? bounded(part.with(written(part.json(), target, value, work)), work)
                    : part);
        }
    }

    /** An object that is copied into itself doubles each time. */
    private static Part bounded(Part part, Work work) {
        Trees.charge(work, part.json(), 300, 10);
        String text = part.json().toString();
        if (text.length() > YamlText.MAX_DOCUMENT_LENGTH) {
            throw new BadInputException(
                    part.id() + " has grown past the limit of " + YamlText.MAX_DOCUMENT_LENGTH + " characters");
        }
        return part.with(JsonText.parse(text).asObject());
    }

    private static Json valueOf(JsonObject source, List<Part> parts, Work work) {
        List<Part> matches =
                parts.stream().filter(part -> part.isSelectedBy(source, work)).toList();
        if (matches.size() != 1) {
            throw new BadInputException(
                    (matches.isEmpty() ? "nothing selected by " : "multiple matches for selector ") + source);
        }
        Trees.charge(work, matches.get(0).json(), 50, 2);
        String path = source.string("fieldPath", "metadata.name");
        Json value = FieldPath.of(path, work).find(matches.get(0).json()).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException("fieldPath `" + path + "` is missing for replacement source "
                        + matches.get(0).id()));
        JsonObject options = source.object("options");
        if (options.string("delimiter").isEmpty()) {
            return value;
        }
        List<String> pieces = Substrings.split(value.asText(), options.string("delimiter"), work);
        if (options.integer("index") < 0 || options.integer("index") >= pieces.size()) {
            throw new BadInputException(
                    "options.index " + options.integer("index") + " is out of bounds for value " + value.asText());
        }
        return Json.of(pieces.get(options.integer("index")));
    }

    private static JsonObject written(JsonObject object, JsonObject target, Json value, Work work) {
        JsonObject options = target.object("options");
        JsonObject changed = object;
        for (String text : target.has("fieldPaths") ? target.strings("fieldPaths") : List.of("metadata.name")) {
            FieldPath path = FieldPath.of(text, work);
            Trees.charge(work, changed, 50, 1);
            changed = path.update(changed, options.bool("create"), present -> spliced(present, value, options, work));
            if (path.find(changed).isEmpty()) {
                throw new BadInputException("unable to find field " + GoStrings.quote(text) + " in replacement target");
            }
        }
        return changed;
    }

    /** With a delimiter, only one piece is replaced; an index out of range adds one at that end. */
    private static Json spliced(Json present, Json value, JsonObject options, Work work) {
        Trees.charge(work, value, 100, 2);
        String delimiter = options.string("delimiter");
        if (delimiter.isEmpty()) {
            return present instanceof JsonString
                    ? Json.of(value.asText())
                    : present instanceof JsonNumber ? YamlText.parse(value.asText(), work) : value;
        }
        List<String> pieces = new ArrayList<>(Substrings.split(present.asText(), delimiter, work));
        int index = options.integer("index");
        if (index >= 0 && index < pieces.size()) {
            pieces.set(index, value.asText());
        } else {
            pieces.add(index < 0 ? 0 : pieces.size(), value.asText());
        }
        return Json.of(String.join(delimiter, pieces));
    }
}
