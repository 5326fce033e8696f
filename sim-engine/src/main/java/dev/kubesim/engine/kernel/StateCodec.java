package dev.kubesim.engine.kernel;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonGeneratorBase;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.util.TokenBuffer;

/**
 * Turns declared state into JSON and back.
 *
 * <p>State may hold records, classes with a no-argument constructor (every non-transient field is saved, whatever its
 * visibility), enums, strings, numbers, {@link Bytes}, trees, and the JDK's List, Deque, Set, SortedSet, Map and
 * SortedMap, keyed by strings, numbers, enums or {@link ObjectKey}. A sealed interface carries {@code @JsonTypeInfo(use
 * = NAME)} and each of its cases a stable {@code @JsonTypeName}. No mutable object may be reachable twice, and no map
 * may be ordered by a comparator or by access: a restore would keep neither.
 */
public final class StateCodec {
    static final int MAX_NESTING = 1500;

    static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .enable(JsonFactory.Feature.INTERN_PROPERTY_NAMES)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING)
                            .maxNameLength(Integer.MAX_VALUE)
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .streamWriteConstraints(StreamWriteConstraints.builder()
                            .maxNestingDepth(MAX_NESTING)
                            .build())
                    .build())
            .changeDefaultVisibility(visibility -> visibility
                    .withVisibility(PropertyAccessor.ALL, JsonAutoDetect.Visibility.NONE)
                    .withFieldVisibility(JsonAutoDetect.Visibility.ANY)
                    .withCreatorVisibility(JsonAutoDetect.Visibility.ANY))
            .enable(MapperFeature.ALLOW_FINAL_FIELDS_AS_MUTATORS, MapperFeature.PROPAGATE_TRANSIENT_MARKER)
            .disable(MapperFeature.DETECT_PARAMETER_NAMES)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(
                    tools.jackson.databind.cfg.EnumFeature.WRITE_ENUMS_USING_TO_STRING,
                    tools.jackson.databind.cfg.EnumFeature.READ_ENUMS_USING_TO_STRING)
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .enable(tools.jackson.core.StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .addModule(new SimpleModule()
                    .addSerializer(Json.class, new TreeWriter())
                    .addDeserializer(Json.class, new TreeReader<>(Json.class))
                    .addDeserializer(JsonObject.class, new TreeReader<>(JsonObject.class))
                    .addDeserializer(JsonArray.class, new TreeReader<>(JsonArray.class))
                    .addSerializer(Bytes.class, new BytesWriter())
                    .addDeserializer(Bytes.class, new BytesReader())
                    .addSerializer(Deferred.class, new Deferred.Writer())
                    .addDeserializer(Deferred.class, new Deferred.Reader())
                    .addAbstractTypeMapping(Set.class, LinkedHashSet.class)
                    .addAbstractTypeMapping(Deque.class, ArrayDeque.class))
            .build();

    private StateCodec() {}

    /** A value as a tree. Maps come back from it in key order, and a field that held JSON's null as Java's. */
    public static Json toJson(Object value, Class<?> declaredType) {
        return fromNode(MAPPER.writerFor(declaredType).valueToTree(value));
    }

    public static <T> T fromJson(Json json, Class<T> type) {
        try {
            return MAPPER.treeToValue(toNode(json), type);
        } catch (JacksonException e) {
            throw new BadInputException("not a valid " + type.getSimpleName() + ": " + e.getOriginalMessage(), e);
        }
    }

    /** Reads the text of what {@link #toJson} gave. It may be nested deeper than a tree from outside. */
    public static <T> T fromText(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JacksonException e) {
            throw new BadInputException("not a valid " + type.getSimpleName() + ": " + e.getOriginalMessage(), e);
        }
    }

    /** The name that the type's {@link Stored} gives it. */
    public static String nameOf(Class<?> type) {
        Stored stored = type.getAnnotation(Stored.class);
        checkArgument(stored != null, "%s is stored, so it needs a name: annotate it with @Stored", type);
        return stored.value();
    }

    /** Trees and bytes are immutable, so each is one token that holds the value itself. */
    static TokenBuffer tokensOf(Object value) {
        TokenBuffer tokens = TokenBuffer.forGeneration();
        MAPPER.writeValue(tokens, value);
        return tokens;
    }

    static JsonParser parserOf(TokenBuffer tokens) {
        return tokens.asParser();
    }

    private static Json fromNode(JsonNode node) {
        if (node.isObject()) {
            Map<String, Json> fields = new TreeMap<>();
            node.properties().forEach(field -> fields.put(field.getKey(), fromNode(field.getValue())));
            return JsonObject.copyOf(fields);
        } else if (node.isArray()) {
            return JsonArray.copyOf(
                    node.values().stream().map(StateCodec::fromNode).toList());
        } else if (node.isNumber()) {
            return Json.of(node.numberValue());
        } else if (node instanceof POJONode embedded && embedded.getPojo() instanceof byte[] bytes) {
            return new JsonString(Base64.getEncoder().encodeToString(bytes));
        } else if (node instanceof POJONode embedded && embedded.getPojo() instanceof Json tree) {
            return tree;
        } else if (node.isBoolean()) {
            return Json.of(node.booleanValue());
        }
        return node.isNull() ? JsonNull.NULL : new JsonString(node.asString());
    }

    static JsonNode toNode(Json json) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (json instanceof JsonObject object) {
            var node = nodes.objectNode();
            object.forEach((key, value) -> node.set(key, toNode(value)));
            return node;
        } else if (json instanceof JsonArray array) {
            return nodes.arrayNode()
                    .addAll(array.items().stream().map(StateCodec::toNode).toList());
        } else if (json instanceof JsonNumber number) {
            return number.isIntegral() ? nodes.numberNode(number.longValue()) : nodes.numberNode(number.doubleValue());
        } else if (json instanceof JsonBoolean flag) {
            return nodes.booleanNode(flag.value());
        }
        return json.isNull() ? nodes.nullNode() : nodes.stringNode(json.asText());
    }

    /** A tree is one token, but in text: in a digest its number in the {@link TreeTable}, and elsewhere its JSON. */
    private static final class TreeWriter extends ValueSerializer<Json> {
        @Override
        public void serialize(Json tree, JsonGenerator out, SerializationContext context) {
            if (!(out instanceof JsonGeneratorBase)) {
                out.writeEmbeddedObject(tree);
            } else if (context.getAttribute(TreeTable.class) instanceof TreeTable table) {
                out.writeNumber(table.add(tree));
            } else {
                out.writeRawValue(JsonText.compact(tree));
            }
        }
    }

    private static final class BytesWriter extends ValueSerializer<Bytes> {
        @Override
        public void serialize(Bytes bytes, JsonGenerator out, SerializationContext context) {
            if (out instanceof TokenBuffer) {
                out.writeEmbeddedObject(bytes);
            } else {
                out.writeBinary(bytes.toArray());
            }
        }
    }

    private static final class BytesReader extends ValueDeserializer<Bytes> {
        @Override
        public Bytes deserialize(JsonParser in, DeserializationContext context) {
            return in.getEmbeddedObject() instanceof Bytes bytes ? bytes : Bytes.copyOf(in.getBinaryValue());
        }
    }

    private static final class TreeReader<T extends Json> extends ValueDeserializer<T> {
        private final Class<T> type;

        TreeReader(Class<T> type) {
            this.type = type;
        }

        @Override
        public T deserialize(JsonParser in, DeserializationContext context) {
            Json tree = in.getEmbeddedObject() instanceof Json shared ? shared : fromNode(context.readTree(in));
            return type.isInstance(tree)
                    ? type.cast(tree)
                    : context.reportInputMismatch(type, "a tree of the wrong type");
        }
    }
}
