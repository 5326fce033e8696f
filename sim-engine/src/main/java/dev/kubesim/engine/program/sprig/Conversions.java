package dev.kubesim.engine.program.sprig;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import dev.kubesim.engine.model.template.GoBytes;
import dev.kubesim.engine.model.template.GoInteger;
import dev.kubesim.engine.model.template.GoList;
import dev.kubesim.engine.model.template.GoPrinting;
import dev.kubesim.engine.model.template.GoStruct;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.model.template.TemplateBudget;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Strconv;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** How Sprig takes a value of one type for another. What is no number counts as 0. */
final class Conversions {
    private static final Pattern ZERO_DECIMALS = Pattern.compile("\\.0++$");
    private static final Pattern FLOAT = Pattern.compile("[-+]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][-+]?[0-9]++)?");
    private static final int LONGEST_NUMBER = 400;

    private Conversions() {}

    static String toText(Object value, TemplateBudget budget) {
        return value instanceof GoBytes bytes ? bytes.text(budget) : GoPrinting.text(value, budget);
    }

    /** The items of a list that are not nil, or else the one value. */
    static List<String> toTexts(Object value, TemplateBudget budget) {
        List<String> texts = new ArrayList<>();
        for (Object item : value instanceof GoList list ? list.items() : List.of(value)) {
            budget.charge(20);
            if (item != NIL) {
                texts.add(toText(item, budget));
            }
        }
        return texts;
    }

    static long toInteger(Object value, Work work) {
        if (value instanceof String text && text.length() <= LONGEST_NUMBER) {
            work.charge(400 + 30L * text.length());
            return Strconv.tryParseIntInAnyBase(ZERO_DECIMALS.matcher(text).replaceFirst(""))
                    .orElse(0);
        } else if (value instanceof Double number) {
            return Math.abs(number) < 0x1p63 ? number.longValue() : Long.MIN_VALUE;
        } else if (value instanceof GoStruct struct && struct.field("number") instanceof GoInteger number) {
            return number.value();
        }
        return value instanceof GoInteger integer ? integer.value() : value.equals(true) ? 1 : 0;
    }

    static double toFloat(Object value, Work work) {
        if (value instanceof String text && text.length() <= LONGEST_NUMBER) {
            work.charge(400 + 30L * text.length());
            return FLOAT.matcher(text).matches() ? Double.parseDouble(text) : 0;
        }
        return value instanceof Double number ? number : (double) toInteger(value, work);
    }

    /** Go's words for a type assertion that fails. */
    static BadInputException notOfType(Object value, String wanted) {
        return new BadInputException("interface conversion: interface {} is "
                + (value == NIL ? "nil" : GoTypes.typeOf(value)) + ", not " + wanted);
    }
}
