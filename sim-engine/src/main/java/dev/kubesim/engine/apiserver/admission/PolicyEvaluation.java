package dev.kubesim.engine.apiserver.admission;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.apiserver.kinds.access.PolicyExpressions;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.cel.CelProgram;
import dev.kubesim.engine.model.cel.CelValues;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** One policy, run on one write with one parameter object. */
final class PolicyEvaluation {
    /** The reason is that of the Status with which the write is denied. */
    record Failure(String reason, String message) {}

    private final Resource policy;
    private final Work work;
    private final Map<String, Object> inputs = new TreeMap<>();

    PolicyEvaluation(Resource policy, PolicyRequest request, Json parameters) {
        this.policy = policy;
        this.work = request.write().kernel().meter();
        inputs.put("object", request.newObject());
        inputs.put("oldObject", request.oldObject());
        inputs.put("namespaceObject", request.namespaceObject());
        inputs.put("request", request.attributes());
        inputs.put("params", parameters);
        inputs.put("variables", JsonObject.EMPTY);
        // Each variable sees only those before it, so none can depend on itself.
        Map<String, Supplier<Object>> defined = new TreeMap<>();
        for (JsonObject variable : policy.spec().objects("variables")) {
            work.charge(500 + 50L * defined.size());
            Map<String, Object> visible = new TreeMap<>(inputs);
            defined.put(
                    variable.string("name"),
                    Suppliers.memoize(
                            () -> compile(variable.string("expression")).evaluateRaw(visible, work)));
            inputs.put(
                    "variables",
                    CelValues.lazyObject(
                            ImmutableSet.copyOf(defined.keySet()),
                            name -> requireNonNull(defined.get(name)).get(),
                            work));
        }
    }

    static boolean failsClosed(Resource policy) {
        return policy.spec().string("failurePolicy").equals("Fail");
    }

    List<Failure> failures() {
        List<Failure> failures = new ArrayList<>();
        for (JsonObject condition : policy.spec().objects("matchConditions")) {
            if (!holds(condition.string("expression"), failures)) {
                return List.of();
            }
        }
        if (!failures.isEmpty()) {
            return failsClosed(policy) ? failures : List.of();
        }
        List<Failure> errors = failsClosed(policy) ? failures : new ArrayList<>();
        for (JsonObject validation : policy.spec().objects("validations")) {
            if (!holds(validation.string("expression"), errors)) {
                failures.add(new Failure(validation.string("reason", "Invalid"), messageOf(validation)));
            }
        }
        return failures;
    }

    /** An expression that cannot be evaluated is not false; it is a failure of its own. */
    private boolean holds(String expression, List<Failure> errors) {
        try {
            return compile(expression).test(inputs, work);
        } catch (BadInputException e) {
            errors.add(new Failure("Invalid", "expression '" + expression + "' resulted in error: " + e.getMessage()));
            return true;
        }
    }

    private String messageOf(JsonObject validation) {
        String fixed = validation
                .string(
                        "message",
                        "failed expression: " + validation.string("expression").strip())
                .strip();
        try {
            String computed = validation.has("messageExpression")
                    ? compile(validation.string("messageExpression"))
                            .evaluate(inputs, work)
                            .asText()
                            .strip()
                    : "";
            return computed.isEmpty() || computed.contains("\n") ? fixed : computed;
        } catch (BadInputException e) {
            return fixed;
        }
    }

    private CelProgram compile(String expression) {
        return PolicyExpressions.AT_RUN_TIME.recall(expression, work);
    }
}
