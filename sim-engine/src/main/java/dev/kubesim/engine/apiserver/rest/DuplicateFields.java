package dev.kubesim.engine.apiserver.rest;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.json.JsonFactory;

/** Finds the fields that a JSON text names twice, which its tree no longer shows. */
final class DuplicateFields {
    private static final JsonFactory FACTORY = new JsonFactory();

    private DuplicateFields() {}

    /** Reports the path of each. The text must already have been parsed, so it is well formed and not too deep. */
    static void find(String text, Consumer<String> paths) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            parser.nextToken();
            visit(parser, paths);
        }
    }

    private static void visit(JsonParser parser, Consumer<String> paths) {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                visit(parser, paths);
            }
        } else if (parser.currentToken() == JsonToken.START_OBJECT) {
            Set<String> seen = new LinkedHashSet<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (!seen.add(name)) {
                    paths.accept(pathOf(parser.streamReadContext()).substring(1));
                }
                parser.nextToken();
                visit(parser, paths);
            }
        }
    }

    private static String pathOf(TokenStreamContext place) {
        if (place.inRoot()) {
            return "";
        }
        return pathOf(place.getParent())
                + (place.inArray() ? "[" + place.getCurrentIndex() + "]" : "." + place.currentName());
    }
}
