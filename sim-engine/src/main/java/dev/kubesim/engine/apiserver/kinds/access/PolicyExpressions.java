package dev.kubesim.engine.apiserver.kinds.access;

import dev.kubesim.engine.apiserver.validation.Field;
import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.cel.CelEnvironment;
import dev.kubesim.engine.model.cel.CelProgram;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;

/** The CEL of one admission policy or webhook: which variables it has, and the rules of an expression. */
public final class PolicyExpressions {
    /** What a valid policy's expressions are run in. */
    public static final CelEnvironment AT_RUN_TIME =
            CelEnvironment.of("object", "oldObject", "request", "namespaceObject", "variables", "params");

    private static final JsonObject ANY_TYPE = JsonObject.of("x-kubernetes-int-or-string", true);

    private CelEnvironment environment;
    private JsonObject variables = JsonObject.EMPTY;

    PolicyExpressions(boolean hasParameters) {
        this.environment = hasParameters
                ? CelEnvironment.of("object", "oldObject", "request", "namespaceObject", "params")
                : CelEnvironment.of("object", "oldObject", "request", "namespaceObject");
    }

    /** Checks one of a policy's variables, which the expressions after it may then read. */
    void define(Field variable) {
        Field name = variable.at("name");
        if (name.require("name is not specified") && !Format.C_IDENTIFIER.accepts(name.text())) {
            name.invalid("must be a valid CEL identifier");
        }
        check(variable.at("expression"), "");
        if (Format.C_IDENTIFIER.accepts(name.text())
                && !variable.at("expression").isEmpty()) {
            variables = variables.with(name.text(), ANY_TYPE);
        }
        environment = environment.with("variables", JsonObject.of("type", "object", "properties", variables));
    }

    /** The type is "" if any will do. */
    void check(Field expression, String type) {
        if (expression.text().isBlank()) {
            expression.required(expression.key() + " is not specified");
            return;
        }
        try {
            CelProgram program = environment.compile(expression.text(), expression.work());
            if (!type.isEmpty() && !program.resultType().equals(type)) {
                expression.invalid("must evaluate to " + type + " but got " + program.resultType());
            }
        } catch (NotSimulatedException e) {
            throw e;
        } catch (BadInputException e) {
            if (String.valueOf(e.getMessage()).contains("undeclared reference to 'authorizer")) {
                throw new NotSimulatedException("CEL's authorizer is not simulated");
            }
            expression.invalid("compilation failed: " + e.getMessage());
        }
    }
}
