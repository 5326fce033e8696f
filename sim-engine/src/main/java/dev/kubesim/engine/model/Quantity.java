package dev.kubesim.engine.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Memo;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Kubernetes quantity, exact to a billionth. Two are equal when their amounts are, however they are written. */
public final class Quantity implements Comparable<Quantity> {
    public static final Quantity ZERO = new Quantity(BigDecimal.ZERO, Format.DECIMAL_SI);

    private static final Pattern SYNTAX = Pattern.compile("([+-]?[0-9]*\\.?[0-9]*)([eEinumkKMGTP]*[-+]?[0-9]*)");
    private static final Pattern EXPONENT = Pattern.compile("[eE][-+]?[0-9]{1,3}");
    private static final List<String> DECIMAL_SUFFIXES = List.of("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
    private static final List<String> BINARY_SUFFIXES = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");
    private static final BigDecimal MAX_LONG = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final int MAX_LENGTH = 256;

    /** Replicas ask for the same few amounts, which the scheduler and the kubelets read again and again. */
    private static final Memo<String, Quantity> PARSED = new Memo<>(509, Quantity::read);

    /** How it prefers to be written. */
    public enum Format {
        DECIMAL_SI,
        BINARY_SI,
        DECIMAL_EXPONENT
    }

    private final BigDecimal amount;
    private final Format format;

    private Quantity(BigDecimal amount, Format format) {
        this.amount = amount;
        this.format = format;
    }

    public static Quantity of(BigDecimal amount, Format format) {
        return new Quantity(amount.scale() > 9 ? amount.setScale(9, RoundingMode.UP) : amount, format);
    }

    public static Quantity ofCount(long count) {
        return of(BigDecimal.valueOf(count), Format.DECIMAL_SI);
    }

    public static Quantity ofMillis(long millis) {
        return of(BigDecimal.valueOf(millis, 3), Format.DECIMAL_SI);
    }

    public static Quantity ofBytes(long bytes) {
        return of(BigDecimal.valueOf(bytes), Format.BINARY_SI);
    }

    /** A field of a resource list; zero when absent. */
    public static Quantity from(Json value) {
        return value.isNull() ? ZERO : parse(value.asText());
    }

    /** Refuses bad text in Kubernetes' words. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Quantity parse(String text) {
        return PARSED.apply(text);
    }

    private static Quantity read(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (text.isEmpty() || text.length() > MAX_LENGTH || !parts.matches()) {
            throw new BadInputException(
                    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
        }
        String digits = parts.group(1);
        BigDecimal number = digits.chars().anyMatch(Character::isDigit) ? new BigDecimal(digits) : BigDecimal.ZERO;
        String suffix = parts.group(2);
        if (DECIMAL_SUFFIXES.contains(suffix)) {
            return of(number.scaleByPowerOfTen(3 * DECIMAL_SUFFIXES.indexOf(suffix) - 9), Format.DECIMAL_SI);
        } else if (BINARY_SUFFIXES.contains(suffix)) {
            BigDecimal bytes = number.multiply(BigDecimal.valueOf(1L << (10 * BINARY_SUFFIXES.indexOf(suffix))));
            return of(bytes.min(MAX_LONG).max(MAX_LONG.negate()), Format.BINARY_SI);
        } else if (EXPONENT.matcher(suffix).matches()) {
            return of(number.scaleByPowerOfTen(Integer.parseInt(suffix.substring(1))), Format.DECIMAL_EXPONENT);
        }
        throw new BadInputException("unable to parse quantity's suffix");
    }

    public BigDecimal amount() {
        return amount;
    }

    public Format format() {
        return format;
    }

    /** In whole units, rounded away from zero and held within a long. */
    public long value() {
        return saturated(amount);
    }

    /** In thousandths, rounded away from zero and held within a long. */
    public long millis() {
        return saturated(amount.scaleByPowerOfTen(3));
    }

    private static long saturated(BigDecimal number) {
        if (number.scale() == 0 && number.precision() < 19) {
            return number.longValue();
        }
        return number.min(MAX_LONG)
                .max(MAX_LONG.negate())
                .setScale(0, RoundingMode.UP)
                .longValue();
    }

    public int signum() {
        return amount.signum();
    }

    public Quantity plus(Quantity other) {
        return of(amount.add(other.amount), signum() == 0 ? other.format : format);
    }

    public Quantity minus(Quantity other) {
        return of(amount.subtract(other.amount), signum() == 0 ? other.format : format);
    }

    public Quantity max(Quantity other) {
        return compareTo(other) >= 0 ? this : other;
    }

    @Override
    public int compareTo(Quantity other) {
        return amount.compareTo(other.amount);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Quantity quantity && compareTo(quantity) == 0;
    }

    @Override
    public int hashCode() {
        return amount.stripTrailingZeros().hashCode();
    }

    /** The canonical form: 0.5 is "500m", 0.25Gi is "256Mi", 1000 is "1k". */
    @JsonValue
    @Override
    public String toString() {
        if (signum() == 0) {
            return "0";
        }
        BigDecimal exact = amount.stripTrailingZeros();
        if (format == Format.BINARY_SI && exact.scale() <= 0 && exact.abs().compareTo(BigDecimal.valueOf(1024)) >= 0) {
            BigInteger bytes = exact.toBigInteger();
            int power = Math.min(bytes.getLowestSetBit() / 10, BINARY_SUFFIXES.size() - 1);
            return bytes.shiftRight(10 * power) + BINARY_SUFFIXES.get(power);
        }
        int exponent = 3 * Math.floorDiv(-exact.scale(), 3);
        String mantissa = exact.scaleByPowerOfTen(-exponent).toPlainString();
        if (format == Format.DECIMAL_EXPONENT || exponent > 18) {
            return exponent == 0 ? mantissa : mantissa + "e" + exponent;
        }
        return mantissa + DECIMAL_SUFFIXES.get(exponent / 3 + 3);
    }
}
