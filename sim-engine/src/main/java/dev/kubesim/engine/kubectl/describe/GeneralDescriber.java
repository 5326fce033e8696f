package dev.kubesim.engine.kubectl.describe;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Any kind without a describer of its own: every field, under a label made from its name. */
final class GeneralDescriber implements Describer {
    private static final ImmutableSet<String> ACRONYMS = ImmutableSet.of("API", "URL", "UID", "OSB", "GUID");
    private static final Pattern WORD = Pattern.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+|-+");

    @Override
    public void describe(Resource object, Description out, Lookup lookup) {
        out.field("Name", object.name()).field("Namespace", object.namespace()).metadata(object);
        JsonObject metadata = object.metadata()
                .without("name")
                .without("namespace")
                .without("labels")
                .without("annotations")
                .without("managedFields");
        fields(object.json().with("metadata", metadata), out);
    }

    private static void fields(JsonObject object, Description out) {
        object.forEach((name, value) -> {
            if (value instanceof JsonObject nested) {
                fields(nested, out.section(label(name)));
            } else if (value instanceof JsonArray items) {
                Description section = out.section(label(name));
                items.forEach(item -> item(item, section));
            } else {
                out.field(label(name), scalar(value));
            }
        });
    }

    private static void item(Json item, Description out) {
        if (item instanceof JsonObject object) {
            fields(object, out);
        } else {
            out.row(scalar(item));
        }
    }

    private static String scalar(Json value) {
        if (value instanceof JsonArray items) {
            return Description.slice(Lists.transform(items.items(), GeneralDescriber::scalar));
        }
        return value.isNull() ? "<nil>" : value.asText();
    }

    /** "apiVersion" becomes "API Version". A name with other characters than letters and hyphens stays as it is. */
    static String label(String name) {
        if (!name.matches("[A-Za-z-]+")) {
            return name;
        }
        return WORD.matcher(name)
                .results()
                .map(word -> capitalised(word.group()))
                .collect(Collectors.joining(" "));
    }

    private static String capitalised(String word) {
        String upper = Ascii.toUpperCase(word);
        return ACRONYMS.contains(upper) ? upper : upper.charAt(0) + word.substring(1);
    }
}
