package dev.kubesim.engine.kubectl.command;

import dev.kubesim.engine.apiserver.selection.LabelSelectors;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import java.util.ArrayList;
import java.util.List;

/** Turns a selector as typed into the matchLabels and matchExpressions of a manifest. */
public final class StructuredSelector {
    private StructuredSelector() {}

    public static JsonObject parse(String text) {
        JsonObject labels = JsonObject.EMPTY;
        List<JsonObject> expressions = new ArrayList<>();
        for (LabelSelector.Requirement requirement : LabelSelectors.parse(text).requirements()) {
            String operator = switch (requirement.operator()) {
                case EQUALS -> "";
                case IN -> "In";
                case NOT_IN -> "NotIn";
                case EXISTS -> "Exists";
                case DOES_NOT_EXIST -> "DoesNotExist";
                default ->
                    throw new BadInputException(
                            GoStrings.quote(requirement.toString()) + " has no valid label selector operator");
            };
            if (operator.isEmpty()) {
                labels = labels.with(requirement.key(), requirement.values().get(0));
            } else {
                expressions.add(JsonObject.of("key", requirement.key(), "operator", operator)
                        .withUnlessEmpty("values", requirement.values()));
            }
        }
        return JsonObject.EMPTY.withUnlessEmpty("matchLabels", labels).withUnlessEmpty("matchExpressions", expressions);
    }
}
