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
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A place in an object, as kustomize writes it: {@code spec.containers.[name=web].image}. A step into a list is an
 * index, {@code *} or {@code [field=value]}.
 *
 * @param fits whether an item's field is what such a step asks for
 */
record FieldPath(List<String> steps, BiPredicate<String, String> fits) {
    private static final com.google.re2j.Pattern STEP =
            com.google.re2j.Pattern.compile("\\[[^\\]]*\\]|(?:\\\\.|[^.])+");

    static FieldPath of(String text, Work work) {
        List<String> steps = new ArrayList<>();
        for (com.google.re2j.Matcher step = Regexes.matcher(STEP, text, work); step.find(); ) {
            steps.add(step.group().replace("\\.", "."));
        }
        if (steps.size() > JsonText.MAX_DEPTH) {
            throw new BadInputException("a field path is limited to " + JsonText.MAX_DEPTH + " steps");
        }
        return new FieldPath(steps, String::equals);
    }

    /** In a target, the value is a regular expression that may match anywhere. */
    FieldPath searching(Work work) {
        return new FieldPath(
                steps,
                (field, wanted) -> Regexes.matcher(Regexes.compile(wanted, work), field, work)
                        .find());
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
        boolean isBracketed = step.startsWith("[") && step.endsWith("]");
        String name = isBracketed ? step.substring(1, step.length() - 1) : step;
        UnaryOperator<Json> onward = inner -> update(inner, depth + 1, creates, change);
        if (value instanceof JsonArray || (value.isNull() && (name.contains("=") || step.equals("0")))) {
            return updateItems(value.asArray(), name, creates, onward);
        }
        boolean reaches = !value.asObject().get(name).isNull()
                || (creates && !step.equals("*") && (value.isNull() || value instanceof JsonObject));
        Json inner = reaches ? onward.apply(value.asObject().get(name)) : JsonNull.NULL;
        return inner.isNull() ? value : value.asObject().with(name, inner);
    }

    private JsonArray updateItems(JsonArray items, String step, boolean creates, UnaryOperator<Json> onward) {
        Integer index = Ints.tryParse(step);
        if (index != null) {
            return index >= 0 && index < items.size()
                    ? items.with(index, onward.apply(items.get(index)))
                    : creates && index == items.size() ? items.plus(onward.apply(JsonNull.NULL)) : items;
        }
        Cut test = Cut.at('=', step);
        Predicate<Json> isMeant = item -> step.equals("*")
                || (test.found()
                        && fits.test(
                                (test.before().isEmpty()
                                                ? item
                                                : item.asObject().get(test.before()))
                                        .asText(),
                                test.after()));
        boolean isNew = creates
                && test.found()
                && !test.before().isEmpty()
                && items.items().stream().noneMatch(isMeant);
        return (isNew ? items.plus(JsonObject.of(test.before(), test.after())) : items)
                .map(item -> isMeant.test(item) ? onward.apply(item) : item);
    }
}
