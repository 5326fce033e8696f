package dev.kubesim.engine.scenario;

import com.google.re2j.Pattern;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.regex.RegularExpression;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The published JSON Schema of a scenario, which is also what checks a file's shape. */
public final class ScenarioSchema {
    private static final JsonObject SCHEMA =
            JsonText.parse(ScenarioResources.text("scenario.schema.json")).asObject();

    /** It stops at the first mistake: listing all of them can take 280 MB for a file of 1 MB. */
    private static final Schema VALIDATOR = SchemaRegistry.withDefaultDialect(
                    SpecificationVersion.DRAFT_2020_12,
                    registry -> registry.schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .failFast(true)
                            .locale(Locale.ROOT)
                            .regularExpressionFactory(ScenarioSchema::linearTime)
                            .build()))
            .getSchema(JsonMapper.shared().readTree(SCHEMA.toString()));

    private ScenarioSchema() {}

    public static JsonObject json() {
        return SCHEMA;
    }

    static void check(Place file) {
        var errors = VALIDATOR.validate(tree(file.value()));
        if (!errors.isEmpty()) {
            throw refusal(file, errors.get(0));
        }
    }

    private static RegularExpression linearTime(String expression) {
        Pattern pattern = Pattern.compile(expression);
        return text -> pattern.matcher(text).find();
    }

    /** Texts are shared, so a YAML alias that repeats a long one costs no more here than it did to read. */
    private static JsonNode tree(Json value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value instanceof JsonObject object) {
            ObjectNode node = nodes.objectNode();
            object.keys().forEach(key -> node.set(key, tree(object.get(key))));
            return node;
        } else if (value instanceof JsonArray array) {
            return nodes.arrayNode()
                    .addAll(array.items().stream().map(ScenarioSchema::tree).toList());
        }
        return value instanceof JsonString text
                ? nodes.stringNode(text.value())
                : JsonMapper.shared().readTree(value.toString());
    }

    /** Words the mistake for an author, and names its line. */
    private static BadInputException refusal(Place file, com.networknt.schema.Error error) {
        Place place = file;
        for (Object step : steps(error.getInstanceLocation())) {
            place = step instanceof Integer index ? place.items().get(index) : place.field(step.toString());
        }
        // A failed choice is reported by its first alternative, so the way into the schema ends at the choice.
        JsonObject rules = SCHEMA;
        String keyword = "";
        for (Object step : steps(error.getSchemaLocation().getFragment())) {
            rules = keyword.isEmpty() ? rules : rules.object(keyword);
            keyword = step.toString();
            if (rules.get(keyword) instanceof JsonArray) {
                break;
            }
        }
        if (keyword.equals("additionalProperties")) {
            return place.field(error.getProperty())
                    .error("unknown field; the fields are "
                            + String.join(", ", rules.object("properties").keys()));
        }
        Json rule = rules.get(keyword);
        return place.error(
                switch (keyword) {
                    case "type" ->
                        "must be of type "
                                + (rule instanceof JsonArray
                                        ? String.join(" or ", rules.strings(keyword))
                                        : rule.asText())
                                + ", not " + error.getArguments()[0];
                    case "enum" -> "must be one of " + String.join(", ", rules.strings(keyword));
                    case "required" -> "needs the field " + error.getProperty();
                    case "anyOf" -> "needs at least one of " + alternatives(rules.objects(keyword));
                    case "oneOf" -> "needs exactly one of " + alternatives(rules.objects(keyword));
                    case "minimum" -> "must be at least " + rule;
                    case "maximum" -> "must be at most " + rule;
                    case "minItems" -> "the number of entries must be at least " + rule;
                    case "maxItems" -> "the number of entries must be at most " + rule;
                    case "minLength" -> "the length must be at least " + rule;
                    case "maxLength" -> "the length must be at most " + rule;
                    case "pattern" -> "must match " + rule.asText();
                    default -> error.getMessage();
                });
    }

    private static List<Object> steps(NodePath path) {
        return IntStream.range(0, path.getNameCount())
                .mapToObj(path::getElement)
                .toList();
    }

    private static String alternatives(List<JsonObject> choice) {
        return choice.stream()
                .flatMap(alternative -> alternative.strings("required").stream())
                .collect(Collectors.joining(", "));
    }
}
