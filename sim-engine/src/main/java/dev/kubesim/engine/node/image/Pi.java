package dev.kubesim.engine.node.image;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Supplier;

/** The digits of π, for the Job that every course runs. */
final class Pi {
    static final int MAX_DIGITS = 10_000;
    private static final int GUARD_DIGITS = 10;

    private static final Supplier<BigDecimal> VALUE = Suppliers.memoize(Pi::compute);

    private Pi() {}

    /** Rounded to this many significant digits. */
    static String toDigits(String count) {
        Integer digits = Ints.tryParse(count);
        if (digits == null || digits < 1 || digits > MAX_DIGITS) {
            return "kubesim: pi is computed to between 1 and " + MAX_DIGITS + " digits";
        }
        return VALUE.get()
                .round(new MathContext(digits, RoundingMode.HALF_EVEN))
                .toPlainString();
    }

    /** Machin's formula: π = 16 arctan(1/5) − 4 arctan(1/239). */
    private static BigDecimal compute() {
        int scale = MAX_DIGITS + GUARD_DIGITS;
        BigInteger one = BigInteger.TEN.pow(scale);
        BigInteger pi = arctangentOfInverse(5, one)
                .shiftLeft(4)
                .subtract(arctangentOfInverse(239, one).shiftLeft(2));
        return new BigDecimal(pi, scale);
    }

    private static BigInteger arctangentOfInverse(long denominator, BigInteger one) {
        BigInteger step = BigInteger.valueOf(-denominator * denominator);
        BigInteger sum = BigInteger.ZERO;
        BigInteger power = one.divide(BigInteger.valueOf(denominator));
        for (long odd = 1; power.signum() != 0; odd += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(odd)));
            power = power.divide(step);
        }
        return sum;
    }
}
