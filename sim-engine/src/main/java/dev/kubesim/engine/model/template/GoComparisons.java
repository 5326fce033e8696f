package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.List;

/** {@code eq}, {@code lt} and their kin. Integers of any type compare, but never with a float. */
final class GoComparisons {
    private GoComparisons() {}

    static ImmutableMap<String, TemplateFunction> functions() {
        return ImmutableMap.of(
                "eq", TemplateFunction.of("any any...", call -> equalsAny(call)),
                "ne", TemplateFunction.of("any any", call -> !equalsAny(call)),
                "lt", TemplateFunction.of("any any", call -> compare(call) < 0),
                "le", TemplateFunction.of("any any", call -> compare(call) <= 0),
                "gt", TemplateFunction.of("any any", call -> compare(call) > 0),
                "ge", TemplateFunction.of("any any", call -> compare(call) >= 0));
    }

    private static boolean equalsAny(TemplateCall call) {
        if (call.count() < 2) {
            throw new BadInputException("missing argument for comparison");
        }
        Object first = call.any(0);
        for (Object other : call.from(1)) {
            if (!isBasic(first) && !isBasic(other)) {
                if (areSame(first, other, call.budget())) {
                    return true;
                }
            } else if (first.getClass() == other.getClass()) {
                if (order(first, other, call.budget()) == 0) {
                    return true;
                }
            } else if (first != NIL && other != NIL) {
                throw incompatible(first, other);
            }
        }
        return false;
    }

    private static boolean areSame(Object first, Object other, TemplateBudget budget) {
        if (first != NIL && other != NIL && !GoTypes.kindOf(first).equals(GoTypes.kindOf(other))) {
            throw new BadInputException("non-comparable types "
                    + GoPrinting.printf("%s: %T, %T: %v", List.of(first, first, other, other), budget));
        } else if (GoTypes.isNil(first) || GoTypes.isNil(other)) {
            return GoTypes.isNil(first) && GoTypes.isNil(other);
        } else if (!(other instanceof GoStruct)) {
            throw new BadInputException(
                    "non-comparable type " + GoPrinting.printf("%s: %T", List.of(other, other), budget));
        }
        return GoTypes.areEqual(first, other, budget);
    }

    private static int compare(TemplateCall call) {
        Object left = call.any(0);
        Object right = call.any(1);
        if (!isBasic(left) || !isBasic(right) || (left instanceof Boolean && right instanceof Boolean)) {
            throw new BadInputException("invalid type for comparison");
        } else if (left.getClass() != right.getClass()) {
            throw incompatible(left, right);
        }
        return order(left, right, call.budget());
    }

    private static int order(Object left, Object right, Work work) {
        if (left instanceof String first && right instanceof String second) {
            work.charge(Math.min(first.length(), second.length()));
            return first.compareTo(second);
        } else if (left instanceof GoInteger first && right instanceof GoInteger second) {
            return Long.compare(first.value(), second.value());
        } else if (left instanceof Double first && right instanceof Double second) {
            return first < second ? -1 : first <= second ? 0 : 1;
        }
        return left.equals(right) ? 0 : 1;
    }

    private static boolean isBasic(Object value) {
        return value instanceof String
                || value instanceof GoInteger
                || value instanceof Double
                || value instanceof Boolean;
    }

    private static BadInputException incompatible(Object left, Object right) {
        return new BadInputException(
                "incompatible types for comparison: " + GoTypes.typeOf(left) + " and " + GoTypes.typeOf(right));
    }
}
