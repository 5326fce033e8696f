package dev.kubesim.engine.kubectl.kustomize;

import com.google.re2j.Pattern;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Trees;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;

/** {@code replacements}: copies a field of one object into fields of others. */
final class Replacements {
    private static final Pattern PLAIN_SCALAR = Pattern.compile("-?\\d+(\\.\\d+)?|true|false");

    private Replacements() {}

    static void apply(Kustomization kustomization, List<Part> parts) {
        for (JsonObject entry : kustomization.json().objects("replacements")) {
            for (Json document : entry.has("path") ? kustomization.documents(entry.string("path")) : List.of(entry)) {
                (document instanceof JsonArray several ? several.items() : List.of(document))
                        .forEach(one -> replace(kustomization, one.asObject(), parts));
            }
        }
    }

    private static void replace(Kustomization kustomization, JsonObject replacement, List<Part> parts) {
        if (!replacement.has("targets") || !(replacement.has("source") || replacement.has("sourceValue"))) {
            throw new BadInputException("replacements must specify a source and at least one target");
        }
        Work work = kustomization.context();
        Json value = replacement.has("sourceValue")
                ? replacement.get("sourceValue")
                : valueOf(replacement.object("source"), parts, work);
        for (JsonObject target : replacement.objects("targets")) {
            if (!target.has("select")) {
                throw new BadInputException("target must specify resources to select");
            }
            kustomization.context().spend(parts.size());
            parts.replaceAll(part -> isTarget(part, target, work)
                    ? bounded(part.with(written(part.json(), target, value, work)), work)
                    : part);
        }
    }

    /** Unlike a patch's, these selectors are no regular expressions. */
    private static boolean isTarget(Part part, JsonObject target, Work work) {
        return isNamed(part, target.object("select"))
                && part.hasMarksOf(target.object("select"), work)
                && target.objects("reject").stream().noneMatch(rejected -> rejects(rejected, part, work));
    }

    /** Either its marks or its name and type are enough. */
    private static boolean rejects(JsonObject selector, Part part, Work work) {
        JsonObject naming = selector.without("labelSelector").without("annotationSelector");
        return (part.hasMarksOf(selector, work) && !naming.equals(selector))
                || (!naming.isEmpty() && isNamed(part, naming));
    }

    private static boolean isNamed(Part part, JsonObject selector) {
        return part.isOrWas(id -> id.isSelectedBy(Id.selectedBy(selector)));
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
        work.charge(1000L * parts.size());
        List<Part> matches =
                parts.stream().filter(part -> isNamed(part, source)).toList();
        if (matches.size() != 1) {
            throw new BadInputException((matches.isEmpty() ? "nothing selected by " : "multiple matches for selector ")
                    + Id.selectedBy(source)
                    + (source.has("fieldPath") ? ":" + source.string("fieldPath") : ""));
        }
        Trees.charge(work, matches.get(0).json(), 50, 2);
        String path = source.string("fieldPath", "metadata.name");
        Json value = FieldPath.of(path, work).find(matches.get(0).json()).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "fieldPath `" + path + "` is missing for replacement source " + Id.selectedBy(source)));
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
            FieldPath path = FieldPath.of(text, work).searching(work);
            Trees.charge(work, changed, 50, 1);
            changed = path.update(changed, options.bool("create"), present -> spliced(present, value, options, work));
            if (path.find(changed).isEmpty()) {
                throw new BadInputException("unable to find " + (options.bool("create") ? "or create " : "") + "field "
                        + GoStrings.quote(text) + " in replacement target");
            }
        }
        return changed;
    }

    /** With a delimiter, only one piece is replaced; an index out of range adds one at that end. */
    private static Json spliced(Json present, Json value, JsonObject options, Work work) {
        Trees.charge(work, value, 100, 2);
        String delimiter = options.string("delimiter");
        if (delimiter.isEmpty()) {
            // A field keeps its type, and a new one gets whichever its text reads as.
            return present instanceof JsonString
                    ? Json.of(value.asText())
                    : value instanceof JsonString text
                                    && Regexes.matcher(PLAIN_SCALAR, text.value(), work)
                                            .matches()
                            ? YamlText.parse(text.value(), work)
                            : value;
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
