package dev.kubesim.service.compatibility;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The shapes in an OpenAPI document from which a generator makes a client that sends, drops or refuses fields. */
final class GeneratorTraps {
    /** Its answer is a file, whose comments a typed model would lose. */
    private static final String ANSWERS_A_FILE = "getScenario";

    private final JsonNode document;
    private final Set<String> trees;
    private final Set<String> found = new LinkedHashSet<>();
    private final Set<String> inRequests = new LinkedHashSet<>();

    private GeneratorTraps(JsonNode document, Set<String> trees) {
        this.document = document;
        this.trees = trees;
    }

    /** @param trees the schemas that the service takes or gives as any JSON object */
    static List<String> in(String yaml, Set<String> trees) {
        // The order of media types matters, and the engine's trees sort their keys.
        Object ordered = new Yaml().load(yaml);
        GeneratorTraps traps = new GeneratorTraps(JsonMapper.shared().valueToTree(ordered), trees);
        traps.search();
        return new ArrayList<>(traps.found);
    }

    private void search() {
        for (JsonNode operation : document.path("paths").findParents("operationId")) {
            String id = operation.path("operationId").asString();
            for (JsonNode content : operation.findValues("content")) {
                String first = content.propertyNames().iterator().next();
                if (first.contains("*")) {
                    found.add(id + " must list a concrete media type first, or a Java client throws");
                } else if (content.has("application/json")
                        && !first.equals("application/json")
                        && !id.equals(ANSWERS_A_FILE)) {
                    found.add(id + " must list JSON first, since a generator types only the first media type");
                }
            }
            operation.path("requestBody").findValues("schema").forEach(schema -> checkRequest(id, schema));
        }
        document.at("/components/schemas").properties().forEach(schema -> {
            if (!inRequests.contains(schema.getKey()) || trees.contains(schema.getKey())) {
                checkOpen(schema.getKey(), schema.getValue());
            }
        });
        document.findValues("responses").stream()
                .flatMap(responses -> responses.findValues("schema").stream())
                .forEach(schema -> checkOpen("an answer", schema));
    }

    private void checkRequest(String place, JsonNode reference) {
        String name = reference.path("$ref").asString("").replaceFirst(".*/", "");
        if (!reference.isObject() || (!name.isEmpty() && !inRequests.add(name))) {
            return;
        }
        JsonNode schema = resolve(reference);
        String where = name.isEmpty() ? place : name;
        if (schema.has("properties") && isOpen(schema) && !trees.contains(name)) {
            found.add(where + " must be closed, or the service would ignore an unknown field");
        }
        schema.path("properties").properties().forEach(field -> {
            boolean isRequired = schema.path("required")
                    .valueStream()
                    .anyMatch(required -> required.asString().equals(field.getKey()));
            JsonNode type = resolve(field.getValue());
            if (!isRequired && isListOrMap(type) && !type.path("nullable").asBoolean(false)) {
                found.add(
                        where + "." + field.getKey() + " must be nullable, or a Java client sends it empty when unset");
            }
            checkRequest(where + "." + field.getKey(), field.getValue());
        });
        checkRequest(where, schema.path("items"));
        checkRequest(where, schema.path("additionalProperties"));
    }

    /** References are not followed, since every named schema has its own turn. */
    private void checkOpen(String where, JsonNode schema) {
        if (!schema.isObject()) {
            return;
        }
        if (schema.has("properties") && !isOpen(schema)) {
            found.add(where + " must be open, or clients drop or throw on a field that it does not list");
        }
        schema.path("properties")
                .properties()
                .forEach(field -> checkOpen(where + "." + field.getKey(), field.getValue()));
        checkOpen(where, schema.path("items"));
        checkOpen(where, schema.path("additionalProperties"));
    }

    private static boolean isListOrMap(JsonNode schema) {
        return schema.path("type").asString("").equals("array")
                || (schema.has("additionalProperties") && !schema.has("properties"));
    }

    private static boolean isOpen(JsonNode schema) {
        return schema.path("additionalProperties").booleanValue(false);
    }

    private JsonNode resolve(JsonNode schema) {
        return schema.has("$ref") ? document.at(schema.path("$ref").asString().substring(1)) : schema;
    }
}
