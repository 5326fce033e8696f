package dev.kubesim.engine.apiserver.schema;

import dev.kubesim.engine.model.JsonObject;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The type of one value: its shape, its parts, and how patches and server-side apply merge it. */
public final class Schema {
    private static final String MAP_TYPE = "x-kubernetes-map-type";

    /** A value of which nothing is known: objects merge key by key, and lists are replaced whole. */
    public static final Schema ANY = new Schema(Shape.ANY, JsonObject.EMPTY, "", Struct.NONE, null);

    /** What kind of value it is. */
    public enum Shape {
        STRUCT,
        MAP,
        LIST,
        STRING,
        BYTES,
        BOOLEAN,
        INT32,
        INT64,
        DOUBLE,
        QUANTITY,
        INT_OR_STRING,
        TIME,
        MICRO_TIME,
        ANY
    }

    private final Shape shape;
    private final JsonObject facts;
    private final String goType;
    private final Struct struct;
    private final @Nullable Schema element;
    private final boolean isAssociativeList;
    private final List<String> listKeys;
    private final boolean isAtomicObject;

    Schema(Shape shape, JsonObject facts, String goType, Struct struct, @Nullable Schema element) {
        this.shape = shape;
        this.facts = facts;
        this.goType = goType;
        this.struct = struct;
        this.element = element;
        String listType = facts.string("x-kubernetes-list-type");
        isAssociativeList = listType.isEmpty() ? patchMerges() : !listType.equals("atomic");
        List<String> keys = facts.strings("x-kubernetes-list-map-keys");
        listKeys = keys.isEmpty() && !patchMergeKey().isEmpty() ? List.of(patchMergeKey()) : keys;
        isAtomicObject = facts.string(MAP_TYPE, struct.facts().string(MAP_TYPE)).equals("atomic");
    }

    /** The structure that a CustomResourceDefinition's {@code openAPIV3Schema} gives a whole object. */
    public static Schema ofCustomResource(JsonObject openApi) {
        return fromOpenApi(openApi, true);
    }

    private static Schema fromOpenApi(JsonObject node, boolean isResource) {
        if (node.string("type").equals("array")) {
            return new Schema(Shape.LIST, node, "", Struct.NONE, nested(node.object("items")));
        } else if (node.get("additionalProperties") instanceof JsonObject values && !isResource) {
            return new Schema(Shape.MAP, node, "", Struct.NONE, nested(values));
        } else if (!node.string("type").equals("object") && !isResource) {
            return new Schema(Shape.ANY, node, "", Struct.NONE, null);
        }
        SortedMap<String, Schema> properties = new TreeMap<>();
        node.object("properties").forEach((name, property) -> properties.put(name, nested(property.asObject())));
        if (isResource) {
            properties.put("metadata", BuiltInApi.objectMeta());
            List.of("apiVersion", "kind").forEach(name -> properties.putIfAbsent(name, ANY));
        }
        Struct struct = new Struct("", JsonObject.EMPTY);
        struct.define(properties.entrySet().stream()
                .map(property -> new Field(property.getKey(), property.getValue(), true, true, false, List.of()))
                .toList());
        return new Schema(Shape.STRUCT, node, "", struct, null);
    }

    private static Schema nested(JsonObject node) {
        return fromOpenApi(node, node.bool("x-kubernetes-embedded-resource"));
    }

    public Shape shape() {
        return shape;
    }

    /** What a new object is compared with: the zero value of its Go type, or nothing for a custom resource. */
    public JsonObject emptyObject() {
        return struct.zero();
    }

    /** The named type that this is, or {@link Struct#NONE}. */
    public Struct struct() {
        return struct;
    }

    /** The type of a list's items or a map's values. */
    public Schema element() {
        return element == null ? ANY : element;
    }

    /** The type of what stands under this key of an object. */
    public Schema child(String key) {
        Field field = struct.field(key);
        return field == null ? element() : field.schema();
    }

    /** Its OpenAPI keywords, such as {@code enum} and {@code default}. A {@code $ref} is a bare type name. */
    public JsonObject facts() {
        return facts;
    }

    /** As Go's errors name it: "int32", "[]v1.Container". */
    String goType() {
        return goType;
    }

    /** Whether a strategic merge patch merges this list rather than replacing it. */
    public boolean patchMerges() {
        return facts.string("x-kubernetes-patch-strategy").contains("merge");
    }

    public boolean patchRetainsKeys() {
        return facts.string("x-kubernetes-patch-strategy").contains("retainKeys");
    }

    public boolean patchReplaces() {
        return facts.string("x-kubernetes-patch-strategy").equals("replace");
    }

    /** The field that identifies an item in a strategic merge patch; "" for a list of scalars. */
    public String patchMergeKey() {
        return facts.string("x-kubernetes-patch-merge-key");
    }

    /** Whether field managers own this list's items one by one. */
    public boolean isAssociativeList() {
        return isAssociativeList;
    }

    /** The fields that identify an item of an associative list; none for a set of scalars. */
    public List<String> listKeys() {
        return listKeys;
    }

    /** Whether a field manager owns this object as a whole. */
    public boolean isAtomicObject() {
        return isAtomicObject;
    }
}
