package dev.kubesim.engine.model.cel;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.OptionalType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.StructType;
import dev.kubesim.engine.model.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The CEL types of OpenAPI schemas. Equal schemas have the same type, so {@code self == oldSelf} compiles. */
final class SchemaTypes implements CelTypeProvider {
    static final String OPTIONAL = "optional";

    private static final ImmutableSet<String> RESERVED = ImmutableSet.of(
            "true",
            "false",
            "null",
            "in",
            "as",
            "break",
            "const",
            "continue",
            "else",
            "for",
            "function",
            "if",
            "import",
            "let",
            "loop",
            "package",
            "namespace",
            "return",
            "var",
            "void",
            "while");

    @SuppressWarnings("Immutable") // Filled before the compiler that shares it is built.
    private final Map<JsonObject, StructType> structs = new LinkedHashMap<>();

    /** How a property is spelt in an expression: "max-size" is "max__dash__size". */
    static String escape(String property) {
        return RESERVED.contains(property)
                ? "__" + property + "__"
                : property.replace("__", "__underscores__")
                        .replace(".", "__dot__")
                        .replace("-", "__dash__")
                        .replace("/", "__slash__");
    }

    /** Its spellings: a reserved word may also be written as it is. */
    static List<String> spellings(String property) {
        return RESERVED.contains(property) ? List.of(property, escape(property)) : List.of(escape(property));
    }

    CelType declare(String path, JsonObject schema) {
        return switch (schema.string("type")) {
            case "boolean" -> SimpleType.BOOL;
            case "integer" -> SimpleType.INT;
            case "number" -> SimpleType.DOUBLE;
            case "string" -> stringType(schema.string("format"));
            case "quantity" -> QuantityLibrary.TYPE;
            case "array" -> ListType.create(declare(path + ".@idx", schema.object("items")));
            case OPTIONAL -> OptionalType.create(declare(path, schema.object("items")));
            case "object" -> objectType(path, schema);
            default -> SimpleType.DYN;
        };
    }

    private static CelType stringType(String format) {
        return switch (format) {
            case "byte" -> SimpleType.BYTES;
            case "duration" -> SimpleType.DURATION;
            case "date", "date-time" -> SimpleType.TIMESTAMP;
            default -> SimpleType.STRING;
        };
    }

    private CelType objectType(String path, JsonObject schema) {
        if (schema.get("additionalProperties") instanceof JsonObject values) {
            return MapType.create(SimpleType.STRING, declare(path + ".@elem", values));
        } else if (schema.object("properties").isEmpty() || schema.bool("x-kubernetes-embedded-resource")) {
            return SimpleType.DYN;
        }
        StructType struct = structs.get(schema);
        if (struct == null) {
            Map<String, CelType> fields = new LinkedHashMap<>();
            schema.object("properties").forEach((name, property) -> {
                CelType type = declare(path + "." + name, property.asObject());
                spellings(name).forEach(spelling -> fields.put(spelling, type));
            });
            ImmutableMap<String, CelType> byName = ImmutableMap.copyOf(fields);
            struct = StructType.create("@" + path, byName.keySet(), name -> Optional.ofNullable(byName.get(name)));
            structs.put(schema, struct);
        }
        return struct;
    }

    @Override
    public ImmutableCollection<CelType> types() {
        return ImmutableList.copyOf(structs.values());
    }

    @Override
    public Optional<CelType> findType(String name) {
        return types().stream().filter(type -> type.name().equals(name)).findFirst();
    }
}
