package dev.kubesim.engine.model;

import dev.kubesim.engine.text.BadInputException;
import java.math.BigDecimal;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A 64-bit integer or a double, as in Kubernetes. A whole double becomes an integer, so 1.0 equals 1. */
public final class JsonNumber extends Json implements Comparable<JsonNumber> {
    private static final JsonNumber[] SMALL = LongStream.range(0, 1024)
            .mapToObj(value -> new JsonNumber(value, true))
            .toArray(JsonNumber[]::new);

    private final long bits;
    private final boolean integral;

    private JsonNumber(long bits, boolean integral) {
        this.bits = bits;
        this.integral = integral;
    }

    public static JsonNumber of(long value) {
        return value >= 0 && value < SMALL.length ? SMALL[(int) value] : new JsonNumber(value, true);
    }

    public static JsonNumber of(double value) {
        if (!Double.isFinite(value)) {
            throw new BadInputException("JSON has no number " + value);
        }
        boolean whole = value == Math.rint(value) && Math.abs(value) < 0x1p63;
        return whole ? of((long) value) : new JsonNumber(Double.doubleToLongBits(value), false);
    }

    public boolean isIntegral() {
        return integral;
    }

    public long longValue() {
        return integral ? bits : (long) doubleValue();
    }

    public double doubleValue() {
        return integral ? (double) bits : Double.longBitsToDouble(bits);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonNumber number && bits == number.bits && integral == number.integral;
    }

    /** A hash table falls back on this where many keys have one hash. */
    @Override
    public int compareTo(JsonNumber other) {
        return compare(this, other);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bits);
    }

    /** As Go's encoding/json writes it. */
    @Override
    public String toString() {
        if (integral) {
            return Long.toString(bits);
        }
        // Double.toString picks other digits on JDK 17 than on 19 and later; Jackson's is the same everywhere.
        BigDecimal shortest =
                new BigDecimal(tools.jackson.core.io.NumberOutput.toString(doubleValue(), true)).stripTrailingZeros();
        double size = Math.abs(doubleValue());
        return size < 1e-6 || size >= 1e21 ? shortest.toString().replace('E', 'e') : shortest.toPlainString();
    }
}
