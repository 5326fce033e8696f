package dev.kubesim.engine.kubectl.inspect;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kubesim.engine.kubectl.text.Cut;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonPath;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.function.Predicate;

/** The conditions that {@code wait --for} can test an object for. */
final class WaitCondition {
    private WaitCondition() {}

    static Predicate<JsonObject> parse(String specification, Work work) {
        Cut parts = Cut.at('=', specification);
        if (parts.found() && parts.before().equalsIgnoreCase("condition")) {
            Cut condition = Cut.at('=', parts.after());
            return object -> hasCondition(
                    new Resource(object), condition.before(), condition.found() ? condition.after() : "true");
        } else if (parts.found() && parts.before().equalsIgnoreCase("jsonpath")) {
            return ofPath(parts.after(), work);
        }
        throw new BadInputException("unrecognized condition: " + GoStrings.quote(specification));
    }

    /** A condition about an earlier generation of the object does not count. */
    private static boolean hasCondition(Resource object, String type, String status) {
        long observed = object.status().longInteger("observedGeneration", object.generation());
        return object.conditions().stream()
                .filter(condition -> condition.type().equalsIgnoreCase(type))
                .anyMatch(condition -> condition.status().equalsIgnoreCase(status)
                        && condition.json().longInteger("observedGeneration", observed) >= object.generation());
    }

    private static Predicate<JsonObject> ofPath(String text, Work work) {
        List<String> parts = Splitter.onPattern("(?<![=!<>])=(?!=)").splitToList(text);
        if (parts.size() > 2) {
            throw new BadInputException(
                    "jsonpath wait format must be --for=jsonpath='{.status.readyReplicas}'=3 or --for=jsonpath='{.status.readyReplicas}'");
        } else if (parts.contains("")) {
            throw new BadInputException(
                    parts.get(0).isEmpty()
                            ? "jsonpath expression cannot be empty"
                            : "jsonpath wait has to have a value after equal sign");
        }
        JsonPath path = JsonPath.parseRelaxed(parts.get(0));
        return object -> {
            List<Json> found = path.find(object, work);
            if (found.size() > 1) {
                throw new BadInputException("given jsonpath expression matches more than one value");
            } else if (found.isEmpty() || parts.size() == 1) {
                return !found.isEmpty();
            } else if (found.get(0) instanceof JsonObject || found.get(0) instanceof JsonArray) {
                throw new BadInputException("jsonpath leads to a nested object or list which is not supported");
            }
            return found.get(0)
                    .asText()
                    .strip()
                    .equals(CharMatcher.anyOf("'\"").trimFrom(parts.get(1)).strip());
        };
    }
}
