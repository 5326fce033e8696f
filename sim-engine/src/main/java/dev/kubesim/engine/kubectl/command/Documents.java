package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.YamlText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Splits a manifest into its documents, whether it is YAML or a run of JSON objects. */
final class Documents {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonFactory.Feature.INTERN_PROPERTY_NAMES)
            .build();

    private Documents() {}

    /** Each part is a {@code document}, the {@code yaml} of one, or the {@code problem} that ends the text. */
    static List<JsonObject> split(String text, Work work) {
        work.charge(5L * text.length());
        return text.stripLeading().startsWith("{") ? splitJson(text, work) : splitYaml(text, work);
    }

    /** Empty if the part holds nothing. */
    static Optional<Json> parse(JsonObject part, String source, Work work) {
        String problem = part.string("problem");
        if (problem.isEmpty()) {
            try {
                return Optional.of(part.has("yaml") ? YamlText.parse(part.string("yaml"), work) : part.get("document"))
                        .filter(document -> !document.isNull());
            } catch (BadInputException e) {
                problem = part.string("ifNotYaml", "error converting YAML to JSON: " + e.getMessage());
            }
        }
        throw new BadInputException("error parsing " + source + ": " + problem);
    }

    private static List<JsonObject> splitYaml(String text, Work work) {
        try {
            List<String> parts = YamlText.split(text);
            work.charge(500L * parts.size());
            return parts.stream().map(part -> JsonObject.of("yaml", part)).toList();
        } catch (BadInputException e) {
            return List.of(JsonObject.of("problem", e.getMessage()));
        }
    }

    /** YAML may start with a brace too, so it gets its turn at what is not JSON. */
    private static List<JsonObject> splitJson(String text, Work work) {
        work.charge(20L * text.length());
        List<JsonObject> parts = new ArrayList<>();
        int end = 0;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            while (parser.nextToken() != null) {
                work.charge(500);
                parts.add(JsonObject.of("document", JsonText.read(parser)));
                end = (int) parser.currentLocation().getCharOffset();
            }
        } catch (JacksonException e) {
            String problem = end > 0 ? "" : jsonProblem(text, e);
            for (JsonObject part : splitYaml(text.substring(end), work)) {
                parts.add(problem.isEmpty() ? part : part.with(part.has("yaml") ? "ifNotYaml" : "problem", problem));
            }
        } catch (BadInputException e) {
            parts.add(JsonObject.of("problem", e.getMessage()));
        }
        return parts;
    }

    private static String jsonProblem(String text, JacksonException error) {
        int offset = error.getLocation() == null
                ? text.length()
                : (int) error.getLocation().getCharOffset();
        if (offset < 0 || offset >= text.length()) {
            return "unexpected EOF";
        }
        String reported = String.valueOf(error.getOriginalMessage());
        String place = reported.contains("Object entries")
                ? "after object key:value pair"
                : reported.contains("Array entries")
                        ? "after array element"
                        : reported.contains("property name and value")
                                ? "after object key"
                                : reported.contains("property name")
                                        ? "looking for beginning of object key string"
                                        : "looking for beginning of value";
        return "json: offset " + (offset + 1) + ": invalid character '" + text.charAt(offset) + "' " + place;
    }
}
