package dev.kubesim.engine.verify.mutation;

import com.google.common.base.Strings;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.Optional;

/** A whole number, a percentage or a quantity, as a script or a briefing writes it. */
record Amount(long number, String unit) {
    private static final Pattern FORM = Pattern.compile("(0|[1-9]\\d{0,11})(m|%|[KMGT]i|[kMGT])?");

    /** Up to here, a count is off by one. */
    private static final int SMALL = 10;

    static Optional<Amount> parse(String text) {
        Matcher form = FORM.matcher(text);
        return form.matches()
                ? Optional.of(new Amount(Long.parseLong(form.group(1)), Strings.nullToEmpty(form.group(2))))
                : Optional.empty();
    }

    boolean isBytes() {
        return !unit.isEmpty() && !unit.equals("m") && !unit.equals("%");
    }

    /** Whether both measure memory, or both CPU. */
    boolean isOfTheSameResourceAs(Amount other) {
        return (isBytes() && other.isBytes()) || (unit.equals("m") && other.unit.equals("m"));
    }

    String lower() {
        if (number > SMALL) {
            return number / 2 + unit;
        }
        return unit.equals("Gi") ? number * 512 + "Mi" : Math.max(0, number - 1) + unit;
    }

    String higher() {
        return (unit.isEmpty() && number <= SMALL ? number + 1 : number * 2) + unit;
    }

    @Override
    public String toString() {
        return number + unit;
    }
}
