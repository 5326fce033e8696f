package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.BadInputException;
import java.util.SortedMap;
import java.util.TreeMap;

/** A map with strings for keys. As in Go, all who hold it see its changes. */
public final class GoMap {
    public static final String OF_ANY = "map[string]interface {}";
    public static final String OF_STRINGS = "map[string]string";

    private final String type;
    private final Object zero;
    private final boolean isNil;
    private final SortedMap<String, Object> entries;

    /** What is still to be converted, so that a template pays nothing for the parts of an object that it leaves alone. */
    private JsonObject unread = JsonObject.EMPTY;

    private GoMap(String type, Object zero, boolean isNil, SortedMap<String, Object> entries) {
        this.type = type;
        this.zero = zero;
        this.isNil = isNil;
        this.entries = entries;
    }

    public static GoMap empty() {
        return empty(OF_ANY, NIL);
    }

    /** @param zero what a missing key gives; nil if its values may be of any type */
    public static GoMap empty(String type, Object zero) {
        return new GoMap(type, zero, false, new TreeMap<>());
    }

    public static GoMap nil(String type, Object zero) {
        return new GoMap(type, zero, true, new TreeMap<>());
    }

    static GoMap lazily(JsonObject object) {
        GoMap map = empty();
        map.unread = object;
        return map;
    }

    /** The same entries, not a copy, under the name of another type. */
    public GoMap as(String otherType) {
        return type.equals(otherType) ? this : new GoMap(otherType, zero, isNil, entries());
    }

    /** An empty one of the same type. */
    public GoMap blank() {
        return new GoMap(type, zero, isNil, new TreeMap<>());
    }

    public SortedMap<String, Object> entries() {
        if (!unread.isEmpty()) {
            unread.forEach((key, value) -> entries.put(key, GoJson.lazily(value)));
            unread = JsonObject.EMPTY;
        }
        return entries;
    }

    public boolean has(String key) {
        return entries().containsKey(key);
    }

    public Object get(String key) {
        return entries().getOrDefault(key, zero);
    }

    /** Returns this map. */
    public GoMap put(String key, Object value) {
        if (isNil) {
            throw new BadInputException("assignment to entry in nil map");
        }
        entries().put(key, value);
        return this;
    }

    public int size() {
        return entries().size();
    }

    public String type() {
        return type;
    }

    public boolean isNil() {
        return isNil;
    }

    Object zero() {
        return zero;
    }

    public boolean holdsAnyType() {
        return zero == NIL;
    }

    /** What finding or adding a key costs. */
    public long nanosToFind(String key) {
        return 20 + (8 + key.length() / 4L) * (Integer.SIZE - Integer.numberOfLeadingZeros(size()));
    }
}
