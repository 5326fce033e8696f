package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.model.Work;
import dev.kubesim.engine.model.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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

    /** Hands over the documents up to the first that cannot be parsed. */
    static void read(String text, String source, Consumer<Json> receiver, Work work) {
        work.charge(5L * text.length());
        List<Json> documents = new ArrayList<>();
        String problem =
                text.stripLeading().startsWith("{") ? readJson(text, documents, work) : readYaml(text, documents, work);
        documents.stream().filter(document -> !document.isNull()).forEach(receiver);
        if (!problem.isEmpty()) {
            throw new BadInputException("error parsing " + source + ": " + problem);
        }
    }

    private static String readYaml(String text, List<Json> documents, Work work) {
        String stage = "";
        try {
            List<String> parts = YamlText.split(text);
            stage = "error converting YAML to JSON: ";
            parts.forEach(part -> documents.add(YamlText.parse(part, work)));
            return "";
        } catch (BadInputException e) {
            return stage + e.getMessage();
        }
    }

    /** YAML may start with a brace too, so it gets its turn at what is not JSON. */
    private static String readJson(String text, List<Json> documents, Work work) {
        work.charge(20L * text.length());
        int end = 0;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            while (parser.nextToken() != null) {
                documents.add(JsonText.read(parser));
                end = (int) parser.currentLocation().getCharOffset();
            }
            return "";
        } catch (JacksonException e) {
            String problem = readYaml(text.substring(end), documents, work);
            return problem.isEmpty() || end > 0 ? problem : jsonProblem(text, e);
        } catch (BadInputException e) {
            return String.valueOf(e.getMessage());
        }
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
