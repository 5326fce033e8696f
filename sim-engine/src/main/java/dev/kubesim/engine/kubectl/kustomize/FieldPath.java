package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonNull;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A place in an object, as kustomize writes it: {@code spec.containers.[name=web].image}. A step into a list is an
 * index, {@code *} or {@code [field=value]}; a field name reaches into every item.
 */
record FieldPath(List<String> steps) {
    private static final com.google.re2j.Pattern STEP =
            com.google.re2j.Pattern.compile("\\[[^\\]]*\\]|(?:\\\\.|[^.])+");

    static FieldPath of(String text) {
        return of(text, Work.UNCOUNTED);
    }

    /** For a path that a user wrote. */
    static FieldPath of(String text, Work work) {
        List<String> steps = new ArrayList<>();
        for (com.google.re2j.Matcher step = Regexes.matcher(STEP, text, work); step.find(); ) {
            steps.add(step.group().replace("\\.", "."));
        }
        if (steps.size() > JsonText.MAX_DEPTH) {
            throw new BadInputException("a field path is limited to " + JsonText.MAX_DEPTH + " steps");
        }
        return new FieldPath(steps);
    }

    List<Json> find(JsonObject object) {
        List<Json> found = new ArrayList<>();
        update(object, false, value -> {
            found.add(value);
            return value;
        });
        return found;
    }

    /** @param creates whether missing fields on the way are made; the change then gets null */
    JsonObject update(JsonObject object, boolean creates, UnaryOperator<Json> change) {
        return update(object, 0, creates, change).asObject();
    }

    private Json update(Json value, int depth, boolean creates, UnaryOperator<Json> change) {
        if (depth == steps.size()) {
            return change.apply(value);
        }
        String step = steps.get(depth);
        boolean bracketed = step.startsWith("[") && step.endsWith("]");
        String name = bracketed ? step.substring(1, step.length() - 1) : step;
        Integer index = Ints.tryParse(step);
        if (value instanceof JsonArray items) {
            if (index != null) {
                return index >= 0 && index < items.size()
                        ? items.with(index, update(items.get(index), depth + 1, creates, change))
                        : items;
            }
            Cut test = Cut.at('=', name);
            return items.map(item -> step.equals("*")
                            || (bracketed
                                    && item.asObject()
                                            .get(test.before())
                                            .asText()
                                            .equals(test.after()))
                    ? update(item, depth + 1, creates, change)
                    : bracketed ? item : update(item, depth, creates, change));
        }
        boolean reaches = !value.asObject().get(name).isNull()
                || (creates
                        && !step.equals("*")
                        && !name.contains("=")
                        && (value.isNull() || value instanceof JsonObject));
        Json inner = reaches ? update(value.asObject().get(name), depth + 1, creates, change) : JsonNull.NULL;
        return inner.isNull() ? value : value.asObject().with(name, inner);
    }
}
