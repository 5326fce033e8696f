package dev.kubesim.engine.program.sprig;

import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.template.GoFloats;
import dev.kubesim.engine.model.template.GoInteger;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoPrinting;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.BadInputException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;

/** Sprig's arithmetic. Integers wrap around, and floats are added and multiplied as decimals. */
final class NumberFunctions {
    private static final int DECIMALS_OF_A_QUOTIENT = 16;

    private NumberFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("int", "any", call -> GoInteger.of(integer(call, 0)));
        table.add("int64", "any", call -> GoInteger.int64(integer(call, 0)));
        table.add("float64", "any", call -> floating(call, 0));
        table.add("atoi", "string", call -> GoInteger.of(parseOrZero(call.string(0), 10)));
        table.add(
                "toDecimal",
                "any",
                call -> GoInteger.int64(parseOrZero(GoPrinting.text(call.any(0), call.budget()), 8)));
        table.add("add1", "any", call -> GoInteger.int64(integer(call, 0) + 1));
        addIntegral(table, "add", "any...", Long::sum);
        addIntegral(table, "sub", "any any", (left, right) -> left - right);
        addIntegral(table, "mul", "any any...", (left, right) -> left * right);
        addIntegral(table, "div", "any any", (left, right) -> left / divisor(right));
        addIntegral(table, "mod", "any any", (left, right) -> left % divisor(right));
        addIntegral(table, "max biggest", "any any...", Math::max);
        addIntegral(table, "min", "any any...", Math::min);
        table.add("add1f", "any", call -> decimal(call, 0).add(BigDecimal.ONE).doubleValue());
        addDecimal(table, "addf", "any...", BigDecimal::add);
        addDecimal(table, "subf", "any any...", BigDecimal::subtract);
        addDecimal(table, "mulf", "any any...", BigDecimal::multiply);
        addDecimal(table, "divf", "any any...", NumberFunctions::divide);
        addDecimal(table, "maxf", "any any...", BigDecimal::max);
        addDecimal(table, "minf", "any any...", BigDecimal::min);
        table.add("ceil", "any", call -> Math.ceil(floating(call, 0)));
        table.add("floor", "any", call -> Math.floor(floating(call, 0)));
        table.add("round", "any int float64...", NumberFunctions::round);
        table.add("until", "int", call -> steps(0, call.integer(0), call.integer(0) < 0 ? -1 : 1, call.budget()));
        table.add(
                "untilStep",
                "int int int",
                call -> steps(call.integer(0), call.integer(1), call.integer(2), call.budget()));
        table.add("seq", "int...", NumberFunctions::sequence);
    }

    private static void addIntegral(FunctionTable table, String names, String signature, LongBinaryOperator operator) {
        table.add(
                names,
                signature,
                call -> GoInteger.int64(IntStream.range(0, call.count())
                        .mapToLong(position -> integer(call, position))
                        .reduce(operator)
                        .orElse(0)));
    }

    private static void addDecimal(
            FunctionTable table, String name, String signature, BinaryOperator<BigDecimal> operator) {
        table.add(name, signature, call -> {
            BigDecimal result = call.count() == 0 ? BigDecimal.ZERO : decimal(call, 0);
            for (int position = 1; position < call.count(); position++) {
                result = operator.apply(result, decimal(call, position));
                long digits = 20L + result.unscaledValue().bitLength() / 3 + Math.abs(result.scale());
                call.budget().charge(digits * digits / 4);
            }
            return result.doubleValue();
        });
    }

    private static long integer(TemplateCall call, int position) {
        return Conversions.toInteger(call.any(position), call.budget());
    }

    private static double floating(TemplateCall call, int position) {
        return Conversions.toFloat(call.any(position), call.budget());
    }

    private static BigDecimal decimal(TemplateCall call, int position) {
        call.budget().charge(1000);
        double value = floating(call, position);
        if (!Double.isFinite(value)) {
            throw new BadInputException("Cannot create a Decimal from " + GoFloats.shortest(value));
        }
        return GoFloats.decimal(value);
    }

    private static long parseOrZero(String text, int radix) {
        Long value = Longs.tryParse(text.startsWith("+") ? text.substring(1) : text, radix);
        return value == null ? 0 : value;
    }

    private static long divisor(long value) {
        if (value == 0) {
            throw new BadInputException("runtime error: integer divide by zero");
        }
        return value;
    }

    private static BigDecimal divide(BigDecimal left, BigDecimal right) {
        if (right.signum() == 0) {
            throw new BadInputException("decimal division by 0");
        }
        return left.divide(right, DECIMALS_OF_A_QUOTIENT, RoundingMode.HALF_UP);
    }

    private static double round(TemplateCall call) {
        double scale = StrictMath.pow(10, (double) call.integer(1));
        double scaled = scale * floating(call, 0);
        return (scaled % 1 >= (call.count() > 2 ? floating(call, 2) : 0.5) ? Math.ceil(scaled) : Math.floor(scaled))
                / scale;
    }

    private static GoList steps(long start, long stop, long step, TemplateBudget budget) {
        List<Object> numbers = new ArrayList<>();
        for (long number = start; step > 0 ? number < stop : step < 0 && number > stop; number += step) {
            budget.allocate(24);
            numbers.add(GoInteger.of(number));
        }
        return GoList.of(numbers, "[]int");
    }

    /** As the command {@code seq}: the end, the start and the end, or the start, the step and the end. */
    private static String sequence(TemplateCall call) {
        if (call.count() < 1 || call.count() > 3) {
            return "";
        }
        long start = call.count() == 1 ? 1 : call.integer(0);
        long end = call.integer(call.count() - 1);
        int direction = end < start ? -1 : 1;
        GoList numbers = steps(start, end + direction, call.count() == 3 ? call.integer(1) : direction, call.budget());
        String text = GoPrinting.text(numbers, call.budget());
        return text.substring(1, text.length() - 1);
    }
}
