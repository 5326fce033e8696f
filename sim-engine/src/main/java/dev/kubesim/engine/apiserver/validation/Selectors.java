package dev.kubesim.engine.apiserver.validation;

import dev.kubesim.engine.apiserver.rules.FieldErrors;

/** The rules of label selectors and node selectors. */
public final class Selectors {
    private static final String NEEDS_VALUES = "must be specified when `operator` is 'In' or 'NotIn'";
    private static final String TAKES_NO_VALUES = "may not be specified when `operator` is 'Exists' or 'DoesNotExist'";

    private Selectors() {}

    /** An absent selector is valid. */
    public static void label(Field selector) {
        Metadata.labels(selector.at("matchLabels"));
        for (Field requirement : selector.at("matchExpressions").items()) {
            operands(requirement);
            keyAndValues(requirement);
        }
    }

    public static boolean isValid(Field selector) {
        FieldErrors errors = new FieldErrors();
        label(Field.root(selector.value(), errors));
        return errors.isEmpty();
    }

    public static boolean isEmpty(Field selector) {
        return selector.at("matchLabels").isEmpty()
                && selector.at("matchExpressions").isEmpty();
    }

    /** For {@code {nodeSelectorTerms}}. */
    public static void node(Field selector) {
        Field terms = selector.at("nodeSelectorTerms");
        terms.require("must have at least one node selector term");
        terms.items().forEach(term -> nodeTerm(term, true));
    }

    /** A preferred term may name a value that no label can have. */
    public static void nodeTerm(Field term, boolean checkValues) {
        for (Field requirement : term.at("matchExpressions").items()) {
            if (!requirement.at("operator").is("Gt")
                    && !requirement.at("operator").is("Lt")) {
                operands(requirement);
            } else if (requirement.at("values").size() != 1) {
                requirement.at("values").required("must be specified single value when `operator` is 'Lt' or 'Gt'");
            }
            keyAndValues(
                    checkValues
                            ? requirement
                            : requirement.holding(requirement.object().without("values")));
        }
        term.at("matchFields").items().forEach(Selectors::nodeField);
    }

    private static void operands(Field requirement) {
        Field values = requirement.at("values");
        switch (requirement.at("operator").text()) {
            case "In", "NotIn" -> values.require(NEEDS_VALUES);
            case "Exists", "DoesNotExist" -> {
                if (!values.isEmpty()) {
                    values.forbidden(TAKES_NO_VALUES);
                }
            }
            default -> requirement.at("operator").invalid("not a valid selector operator");
        }
    }

    private static void keyAndValues(Field requirement) {
        requirement.at("key").check(Format.QUALIFIED_NAME);
        requirement.at("values").items().forEach(value -> value.check(Format.LABEL_VALUE));
    }

    private static void nodeField(Field requirement) {
        Field operator = requirement.at("operator");
        if (!operator.is("In") && !operator.is("NotIn")) {
            operator.invalid("not a valid selector operator");
        } else if (requirement.at("values").size() != 1) {
            requirement
                    .at("values")
                    .required("must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
        }
        if (requirement.at("key").is("metadata.name")) {
            requirement.at("values").items().forEach(name -> name.check(Format.DNS_SUBDOMAIN));
        } else {
            requirement.at("key").invalid("not a valid field selector key");
        }
    }
}
