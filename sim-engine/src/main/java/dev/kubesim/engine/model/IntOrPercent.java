package dev.kubesim.engine.model;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import java.math.RoundingMode;

/** A count given as a number or as a percentage of a total, such as {@code maxSurge: 25%}. */
public record IntOrPercent(Json value) {
    public int roundedUp(int total) {
        return of(total, RoundingMode.CEILING);
    }

    public int roundedDown(int total) {
        return of(total, RoundingMode.FLOOR);
    }

    public boolean isPercent() {
        return value.asText().endsWith("%");
    }

    private int of(int total, RoundingMode rounding) {
        if (value instanceof JsonNumber number) {
            return Ints.saturatedCast(number.longValue());
        }
        String text = value.asText();
        Integer percent = isPercent() ? Ints.tryParse(text.substring(0, text.length() - 1)) : null;
        return percent == null ? 0 : Ints.saturatedCast(LongMath.divide((long) percent * total, 100, rounding));
    }

    @Override
    public String toString() {
        return value.asText();
    }
}
