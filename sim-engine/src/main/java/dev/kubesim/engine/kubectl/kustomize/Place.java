package dev.kubesim.engine.kubectl.kustomize;

import com.google.common.base.Splitter;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.engine.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A field of some kinds of object, which kustomize calls a field spec. Its path reaches into every item of a list.
 *
 * @param creates whether the field is made where it is missing; a step that ends in "[]" never is
 */
record Place(Id type, List<String> steps, boolean creates) {
    /** A backslash protects a slash that is part of a key. */
    static Place of(Id type, String path, boolean creates) {
        List<String> steps = Splitter.on('/')
                .omitEmptyStrings()
                .splitToStream(path.replace("\\/", "\n"))
                .map(step -> step.replace('\n', '/'))
                .toList();
        if (steps.size() > JsonText.MAX_DEPTH) {
            throw new BadInputException("a field path is limited to " + JsonText.MAX_DEPTH + " steps");
        }
        return new Place(type, steps, creates);
    }

    /** @param types separated by spaces, as are the paths */
    static List<Place> each(String types, String paths, boolean creates) {
        List<Place> all = new ArrayList<>();
        for (String type : Splitter.on(' ').split(types)) {
            Splitter.on(' ').split(paths).forEach(path -> all.add(of(Id.ofType(type), path, creates)));
        }
        return all;
    }

    /** The change gets null for a field that is being made. */
    Part update(Part part, UnaryOperator<Json> change) {
        return part.id().isSelectedBy(type)
                ? part.with(update(part.json(), 0, change).asObject())
                : part;
    }

    private Json update(Json value, int depth, UnaryOperator<Json> change) {
        if (depth == steps.size()) {
            return change.apply(value);
        } else if (value instanceof JsonArray items) {
            return items.map(item -> update(item, depth, change));
        }
        String step = steps.get(depth);
        String key = step.endsWith("[]") ? step.substring(0, step.length() - 2) : step;
        Json inner = value.asObject().get(key);
        boolean isMade = creates && key.equals(step) && (value.isNull() || value instanceof JsonObject);
        return inner.isNull() && !isMade ? value : value.asObject().with(key, update(inner, depth + 1, change));
    }
}
