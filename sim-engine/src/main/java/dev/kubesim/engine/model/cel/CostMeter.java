package dev.kubesim.engine.model.cel;

import com.google.common.collect.ImmutableSet;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.CelByteString;
import dev.kubesim.engine.text.BadInputException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Stops an evaluation that takes too many steps or builds too much: doubling a string thirty times needs no loop. */
final class CostMeter {
    static final String EXCEEDED = "operation cancelled: actual cost limit exceeded";

    /** Kubernetes' limit for one expression. A step, an item built and ten characters built each cost one. */
    private static final long MAX_COST = 1_000_000;

    private static final int CHARACTERS_PER_UNIT = 10;

    /** Whatever reads a long list or text may scan it, as {@code in} and {@code matches} do. */
    private static final int READ_PER_UNIT = 50;

    /** These hand on a value that exists already, or extend a comprehension's result by one that has been paid for. */
    private static final ImmutableSet<String> SELECTING =
            ImmutableSet.of("_[_]", "_[?_]", "_?._", "_?_:_", "dyn", "value", "orValue", "cel.@mapInsert");

    static final class Exceeded extends BadInputException {
        Exceeded() {
            super(EXCEEDED);
        }
    }

    private long cost;

    static void checkLength(long characters) {
        if (characters > MAX_COST * CHARACTERS_PER_UNIT) {
            throw new BadInputException(EXCEEDED);
        }
    }

    void callback(CelExpr expression, Object result) {
        cost++;
        if (builds(expression)) {
            charge(result);
        } else if (!expression.identOrDefault().name().equals("@result")
                && !accumulates(expression.callOrDefault())
                && !isConditional(expression)) {
            cost += length(result) / READ_PER_UNIT;
        }
        check();
    }

    long cost() {
        return cost;
    }

    private void check() {
        if (cost > MAX_COST) {
            throw new Exceeded();
        }
    }

    private static boolean isConditional(CelExpr expression) {
        return expression.callOrDefault().function().equals("_?_:_");
    }

    private static int length(Object value) {
        return value instanceof String text ? text.length() : value instanceof List<?> items ? items.size() : 0;
    }

    private static boolean builds(CelExpr expression) {
        return switch (expression.getKind()) {
            case LIST, MAP -> true;
            case CALL -> !SELECTING.contains(expression.call().function()) && !accumulates(expression.call());
            default -> false;
        };
    }

    private static boolean accumulates(CelExpr.CelCall call) {
        return !call.args().isEmpty()
                && call.args().get(0).identOrDefault().name().equals("@result");
    }

    private void charge(Object value) {
        check();
        if (value instanceof String text) {
            cost += text.length() / CHARACTERS_PER_UNIT;
        } else if (value instanceof CelByteString bytes) {
            cost += bytes.size() / CHARACTERS_PER_UNIT;
        } else if (value instanceof Map<?, ?> map) {
            charge(map.values());
        } else if (value instanceof Collection<?> items) {
            cost += items.size();
            items.forEach(this::charge);
        }
    }
}
