package dev.kubesim.engine.apiserver.validation;

import com.google.common.primitives.Longs;
import dev.kubesim.engine.model.JsonString;

/** The rules of a value such as {@code maxUnavailable}, which is 2 or "25%". */
public final class CountOrPercent {
    private CountOrPercent() {}

    public static void check(Field field) {
        if (field.value() instanceof JsonString) {
            field.check(Format.PERCENT);
        } else {
            field.nonNegative();
        }
    }

    public static void checkAtMostAll(Field field) {
        if (Format.PERCENT.accepts(field.text()) && amount(field) > 100) {
            field.invalid("must not be greater than 100%");
        }
    }

    /** The number, without its percent sign; 0 if there is none. */
    public static long amount(Field field) {
        String text = field.text();
        Long amount = Longs.tryParse(Format.PERCENT.accepts(text) ? text.substring(0, text.length() - 1) : text);
        return amount == null ? 0 : amount;
    }
}
