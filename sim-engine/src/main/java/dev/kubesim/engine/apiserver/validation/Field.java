package dev.kubesim.engine.apiserver.validation;

import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.rules.FieldErrors;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonBoolean;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonString;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A place in an object under validation: its value, its path, and the means to say what is wrong with it.
 *
 * <p>The path is spelt out only when an error names it, so checking a valid object builds no text.
 */
public final class Field {
    private static final int CHILD = -1;
    private static final int MAP_ENTRY = -2;
    private static final int NANOS_PER_FIELD = 30;

    private final @Nullable Field parent;
    private final String key;
    private final int index;
    private final Json value;
    private final FieldErrors errors;

    private Field(@Nullable Field parent, String key, int index, Json value, FieldErrors errors) {
        this.parent = parent;
        this.key = key;
        this.index = index;
        this.value = value;
        this.errors = errors;
        errors.work().charge(NANOS_PER_FIELD);
    }

    public static Field root(Json object, FieldErrors errors) {
        return new Field(null, "", CHILD, object, errors);
    }

    public Field at(String child) {
        return at(child, child);
    }

    /** A child that Kubernetes' messages call by another name than its own. */
    public Field at(String child, String shownAs) {
        return new Field(this, shownAs, CHILD, object().get(child), errors);
    }

    /** An entry of a map, shown as {@code limits[cpu]}. */
    public Field entry(String name) {
        return new Field(this, name, MAP_ENTRY, object().get(name), errors);
    }

    public List<Field> entries() {
        return object().isEmpty() ? List.of() : Lists.transform(object().keys(), this::entry);
    }

    public Field item(int position) {
        return new Field(this, "", position, value.asArray().get(position), errors);
    }

    public List<Field> items() {
        int size = value.asArray().size();
        if (size == 0) {
            return List.of();
        }
        List<Field> items = new ArrayList<>(size);
        for (int position = 0; position < size; position++) {
            items.add(item(position));
        }
        return items;
    }

    /** Another value under this path, for the many messages that name a neighbour of what they are about. */
    public Field holding(@Nullable Object other) {
        return new Field(parent, key, index, Json.of(other), errors);
    }

    /** A value under a child that does not exist, where Kubernetes' message names one. */
    public Field pretendChild(String shownAs, Json other) {
        return new Field(this, shownAs, CHILD, other, errors);
    }

    /** This value under a path of its own. */
    public Field shownAs(String path) {
        return new Field(null, path, CHILD, value, errors);
    }

    /** For a rule that does more than look at each field. */
    public Work work() {
        return errors.work();
    }

    /** The name of this child or map entry. */
    public String key() {
        return key;
    }

    public String path() {
        String prefix = parent == null ? "" : parent.path();
        if (index != CHILD) {
            return prefix + "[" + (index == MAP_ENTRY ? key : Integer.toString(index)) + "]";
        }
        return prefix.isEmpty() ? key : prefix + "." + key;
    }

    public Json value() {
        return value;
    }

    public JsonObject object() {
        return value.asObject();
    }

    public String text() {
        return value.asText();
    }

    public List<String> texts() {
        return Lists.transform(value.asArray().items(), Json::asText);
    }

    public long number() {
        return value instanceof JsonNumber number ? number.longValue() : 0;
    }

    public boolean isTrue() {
        return value == JsonBoolean.TRUE;
    }

    public boolean is(String text) {
        return text().equals(text);
    }

    public boolean isSet() {
        return !value.isNull();
    }

    public boolean has(String child) {
        return !object().get(child).isNull();
    }

    /** The length of a list, map or text. */
    public int size() {
        if (value instanceof JsonString text) {
            return text.value().length();
        }
        return value.asArray().size() + object().size();
    }

    public boolean isEmpty() {
        return size() == 0;
    }

    /** How many errors the whole object has so far. */
    public int errorCount() {
        return errors.size();
    }

    public void ifSet(Consumer<Field> check) {
        if (isSet()) {
            check.accept(this);
        }
    }

    public void required() {
        required("");
    }

    public void required(String detail) {
        errors.required(path(), detail);
    }

    /** An absent value is shown as the empty text. */
    public void invalid(String detail) {
        errors.invalid(path(), shownValue(), detail);
    }

    public void invalid(@Nullable Object shown, String detail) {
        errors.invalid(path(), shown, detail);
    }

    /** For a value that is shown in a form other than sorted JSON, such as a Go structure. */
    public void invalidAs(String rendering, String detail) {
        errors.add("FieldValueInvalid", path(), "Invalid value: " + rendering, detail);
    }

    /** For a structure, by its type, such as "core.v1.Toleration". */
    public void invalidStructure(String type, String detail) {
        invalidAs(Shown.internal(value, type), detail);
    }

    public void invalidWithoutValue(String detail) {
        errors.add("FieldValueInvalid", path(), "Invalid value", detail);
    }

    public void forbidden(String detail) {
        errors.forbidden(path(), detail);
    }

    public void duplicate() {
        errors.duplicate(path(), shownValue());
    }

    public void duplicateAs(String rendering) {
        errors.add("FieldValueDuplicate", path(), "Duplicate value: " + rendering, "");
    }

    public void notFound() {
        errors.notFound(path(), shownValue());
    }

    public void notFound(String detail) {
        errors.add("FieldValueNotFound", path(), "Not found: " + Json.of(shownValue()), detail);
    }

    public void unsupported(List<String> supported) {
        errors.unsupported(path(), shownValue(), supported);
    }

    public void unsupportedAs(String rendering, List<String> supported) {
        errors.add(
                "FieldValueNotSupported",
                path(),
                "Unsupported value: " + rendering,
                "supported values: " + String.join(", ", Lists.transform(supported, GoStrings::quote)));
    }

    public void internalError(String detail) {
        errors.add("InternalError", path(), "Internal error", detail);
    }

    public void tooLong(int maxBytes) {
        errors.add(
                "FieldValueTooLong",
                path(),
                "Too long",
                "may not be more than " + maxBytes + (maxBytes == 1 ? " byte" : " bytes"));
    }

    public void tooMany(int maxItems) {
        errors.add(
                "FieldValueTooMany",
                path(),
                "Too many: " + size(),
                "must have at most " + maxItems + (maxItems == 1 ? " item" : " items"));
    }

    /** Reports an empty text, list or map as missing. Returns whether there is something to check further. */
    public boolean require() {
        return require("");
    }

    public boolean require(String detail) {
        if (isEmpty()) {
            required(detail);
        }
        return !isEmpty();
    }

    /** The same for a value that may be empty but not absent. */
    public boolean requireSet(String detail) {
        if (!isSet()) {
            required(detail);
        }
        return isSet();
    }

    public void forbid(String detail) {
        if (isSet()) {
            forbidden(detail);
        }
    }

    public void check(Format format) {
        work().charge(50 + 20L * text().length());
        for (String problem : format.problems(text())) {
            invalid(problem);
        }
    }

    public void checkIfSet(Format format) {
        if (isSet()) {
            check(format);
        }
    }

    public void checkUnlessEmpty(Format format) {
        if (!isEmpty()) {
            check(format);
        }
    }

    public void require(Format format) {
        if (require()) {
            check(format);
        }
    }

    public void oneOf(List<String> supported) {
        if (!supported.contains(text())) {
            unsupported(supported);
        }
    }

    public void oneOfIfSet(String... supported) {
        if (isSet()) {
            oneOf(Arrays.asList(supported));
        }
    }

    public void requireOneOf(String... supported) {
        if (require()) {
            oneOf(Arrays.asList(supported));
        }
    }

    public void unique(Set<String> seen) {
        if (!seen.add(text())) {
            duplicate();
        }
    }

    public void nonNegative() {
        atLeast(0, "must be greater than or equal to 0");
    }

    /** An absent number counts as 0 here and in {@link #between}. */
    public void atLeast(long minimum, String detail) {
        between(minimum, Long.MAX_VALUE, detail);
    }

    public void between(long minimum, long maximum) {
        if (number() < minimum || number() > maximum) {
            invalid(number(), "must be between " + minimum + " and " + maximum + ", inclusive");
        }
    }

    public void between(long minimum, long maximum, String detail) {
        if (number() < minimum || number() > maximum) {
            invalid(number(), detail);
        }
    }

    public void atMostItems(int maxItems) {
        if (size() > maxItems) {
            tooMany(maxItems);
        }
    }

    public void atMostBytes(int maxBytes) {
        if (Format.byteLength(text()) > maxBytes) {
            tooLong(maxBytes);
        }
    }

    public void immutable(Json old) {
        if (!value.matches(old)) {
            invalid(value.isNull() && old instanceof JsonString ? "" : value, "field is immutable");
        }
    }

    /** For a structure, by its type. */
    public void immutable(Json old, String type) {
        if (!value.equals(old)) {
            invalidStructure(type, "field is immutable");
        }
    }

    private Object shownValue() {
        return value.isNull() ? "" : value;
    }
}
