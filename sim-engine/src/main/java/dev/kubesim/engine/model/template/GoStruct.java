package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.model.Json;

/**
 * A struct, or a pointer to one if its type starts with a star. Its methods are in the template's table.
 *
 * @param fields those that start with a small letter are hidden from templates
 * @param text what {@code %v} gives
 * @param printed what an action prints, which differs where only the pointer has a {@code String} method
 */
public record GoStruct(String type, ImmutableMap<String, Object> fields, String text, String printed, Json json) {
    public GoStruct(String type, ImmutableMap<String, Object> fields, String text, Json json) {
        this(type, fields, text, text, json);
    }

    public Object field(String name) {
        return fields.getOrDefault(name, NIL);
    }
}
