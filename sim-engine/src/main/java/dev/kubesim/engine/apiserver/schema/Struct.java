package dev.kubesim.engine.apiserver.schema;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.NameTable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A named type and its fields. Types refer to each other, so the fields are set once all of them exist. */
public final class Struct {
    public static final Struct NONE = new Struct("", JsonObject.EMPTY);

    private final String name;
    private final JsonObject facts;
    private List<Field> fields = List.of();
    private List<Field> alwaysWritten = List.of();
    private NameTable<Field> fieldsByName = new NameTable<>(ImmutableMap.of());

    private final Supplier<JsonObject> zero =
            Suppliers.memoize(() -> Decoder.withAlwaysWritten(this, JsonObject.EMPTY));

    Struct(String name, JsonObject facts) {
        this.name = name;
        this.facts = facts;
    }

    void define(List<Field> declared) {
        fields = declared;
        alwaysWritten = declared.stream().filter(Field::isAlwaysWritten).toList();
        fieldsByName = new NameTable<>(Maps.uniqueIndex(declared, Field::name));
    }

    /** As OpenAPI names it: "io.k8s.api.core.v1.PodSpec". */
    public String name() {
        return name;
    }

    public String shortName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The OpenAPI keywords of the type itself, such as {@code required}. */
    public JsonObject facts() {
        return facts;
    }

    /** In the order in which Kubernetes writes them. */
    public List<Field> fields() {
        return fields;
    }

    public @Nullable Field field(String fieldName) {
        return fieldsByName.get(fieldName);
    }

    List<Field> alwaysWritten() {
        return alwaysWritten;
    }

    JsonObject zero() {
        return zero.get();
    }
}
