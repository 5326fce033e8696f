package dev.kubesim.engine.model.template;

import com.google.common.base.Strings;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Go's {@code strconv.FormatFloat}. */
public final class GoFloats {
    private GoFloats() {}

    /** {@code %v}: a million is 1e+06. */
    public static String shortest(double value) {
        return format(value, 'g', -1);
    }

    /** @param digits -1 for as few as tell it from every other number */
    static String format(double value, char verb, int digits) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf";
        } else if (Math.copySign(1, value) < 0) {
            return "-" + format(-value, verb, digits);
        } else if (verb == 'f') {
            return new BigDecimal(value)
                    .setScale(digits, RoundingMode.HALF_EVEN)
                    .toPlainString();
        } else if (verb == 'e') {
            return withExponent(rounded(value, digits + 1), digits);
        }
        int significant = Math.max(1, digits);
        BigDecimal number = (digits < 0 ? decimal(value) : rounded(value, significant)).stripTrailingZeros();
        int exponent = exponentOf(number);
        return exponent < -4 || exponent >= (digits < 0 ? 6 : significant)
                ? withExponent(number, number.precision() - 1)
                : number.toPlainString();
    }

    /** The decimal with the fewest digits that reads back as this finite number. */
    public static BigDecimal decimal(double value) {
        return new BigDecimal(tools.jackson.core.io.NumberOutput.toString(value, true));
    }

    private static BigDecimal rounded(double value, int significant) {
        return new BigDecimal(value).round(new MathContext(significant, RoundingMode.HALF_EVEN));
    }

    private static String withExponent(BigDecimal number, int decimals) {
        int exponent = exponentOf(number);
        return number.movePointLeft(exponent)
                        .setScale(decimals, RoundingMode.HALF_EVEN)
                        .toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + Strings.padStart(Integer.toString(Math.abs(exponent)), 2, '0');
    }

    private static int exponentOf(BigDecimal number) {
        return number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
    }
}
