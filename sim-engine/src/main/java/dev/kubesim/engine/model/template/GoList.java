package dev.kubesim.engine.model.template;

import java.util.Collections;
import java.util.List;

/** A slice. Nothing changes one. A nil slice is empty, and is null in JSON. */
public record GoList(List<Object> items, String type, boolean isNil) {
    public static final String OF_ANY = "[]interface {}";
    public static final String OF_STRINGS = "[]string";
    public static final GoList NIL_OF_ANY = new GoList(List.of(), OF_ANY, true);

    public static GoList of(List<?> items) {
        return of(items, OF_ANY);
    }

    public static GoList of(List<?> items, String type) {
        return new GoList(Collections.unmodifiableList(items), type, false);
    }

    public static GoList ofStrings(List<String> items) {
        return of(items, OF_STRINGS);
    }
}
