package dev.kubesim.engine.shell.text;

import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** C's {@code printf}, for the builtin, awk and seq. */
public final class Printf {
    private static final int MAX_WIDTH = 1 << 20;

    /** Gives the arguments in order, converting as the caller's language does. */
    public interface Values {
        String nextString();

        long nextInteger();

        double nextNumber();

        default String nextCharacter() {
            String text = nextString();
            return text.isEmpty() ? "" : text.substring(0, text.offsetByCodePoints(0, 1));
        }

        /** A conversion that C does not have, such as {@code %q}. */
        default String nextSpecial(String conversion) {
            throw new BadInputException("`" + conversion + "': invalid format character");
        }

        default Escapes escapes() {
            return Escapes.FORMAT;
        }

        /** Whether an argument has asked for no more output. */
        default boolean isStopped() {
            return false;
        }
    }

    private final String format;
    private final Values values;
    private final Work work;
    private int index;

    private Printf(String format, Values values, Work work) {
        this.work = work;
        this.format = format;
        this.values = values;
    }

    /** Goes through the format once. */
    public static void format(String format, boolean translatesEscapes, Values values, StringBuilder out, Work work) {
        work.charge(15L * format.length());
        Printf printf = new Printf(format, values, work);
        while (printf.index < format.length() && !values.isStopped()) {
            if (translatesEscapes && printf.peek() == '\\') {
                printf.index = values.escapes().appendOne(format, printf.index, out);
            } else if (printf.take('%')) {
                out.append(printf.take('%') ? "%" : printf.conversion());
            } else {
                out.append(format.charAt(printf.index++));
            }
            Text.checkLength(out.length());
        }
    }

    /** Formats one number, as with {@code %.6g}. */
    public static String number(String format, double value, Work work) {
        StringBuilder out = new StringBuilder();
        format(
                format,
                false,
                new Values() {
                    @Override
                    public String nextString() {
                        return number("%.6g", value, work);
                    }

                    @Override
                    public long nextInteger() {
                        return (long) value;
                    }

                    @Override
                    public double nextNumber() {
                        return value;
                    }
                },
                out,
                work);
        return out.toString();
    }

    private String conversion() {
        StringBuilder flagLetters = new StringBuilder();
        while ("-+ #0'".indexOf(peek()) >= 0) {
            flagLetters.append(format.charAt(index++));
        }
        int width = count();
        int precision = take('.') ? count() : -1;
        String flags = flagLetters + (width < 0 ? "-" : "");
        while ("hlL".indexOf(peek()) >= 0) {
            index++;
        }
        if (index == format.length()) {
            throw new BadInputException("`%': missing format character");
        }
        int start = index;
        index = peek() == '(' && format.indexOf(")T", index) > 0 ? format.indexOf(")T", index) + 2 : index + 1;
        char letter = format.charAt(start);
        String text = switch (letter) {
            case 'd', 'i', 'u', 'o', 'x', 'X' -> integer(letter, flags, precision);
            case 'f', 'F', 'e', 'E', 'g', 'G' -> real(letter, flags, precision < 0 ? 6 : precision);
            case 'c' -> values.nextCharacter();
            case 's' -> truncate(values.nextString(), precision);
            default -> truncate(values.nextSpecial(format.substring(start, index)), precision);
        };
        work.charge(200 + 2L * (text.length() + Math.abs(width)));
        boolean padsWithZeros = flags.contains("0")
                && ("fFeEgG".indexOf(letter) >= 0 || ("diuoxX".indexOf(letter) >= 0 && precision < 0));
        return pad(text, Math.abs(width), flags.contains("-"), padsWithZeros);
    }

    private static String pad(String text, int width, boolean onTheRight, boolean withZeros) {
        int missing = Math.max(0, width - text.length());
        if (onTheRight) {
            return text + " ".repeat(missing);
        } else if (!withZeros) {
            return " ".repeat(missing) + text;
        }
        int prefix = text.regionMatches(true, 0, "0x", 0, 2) ? 2 : "+- ".indexOf(text.charAt(0)) >= 0 ? 1 : 0;
        return text.substring(0, prefix) + "0".repeat(missing) + text.substring(prefix);
    }

    private static String truncate(String text, int precision) {
        return precision >= 0 && precision < text.length() ? Texts.truncate(text, precision, "") : text;
    }

    private String integer(char letter, String flags, int precision) {
        long value = values.nextInteger();
        boolean isSigned = letter == 'd' || letter == 'i';
        int radix = letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;
        String digits =
                Strings.padStart(Long.toUnsignedString(isSigned && value < 0 ? -value : value, radix), precision, '0');
        String prefix = isSigned
                ? sign(value < 0, flags)
                : !flags.contains("#") || value == 0 || radix == 10 ? "" : radix == 8 ? "0" : "0x";
        return letter == 'X' ? (prefix + digits).toUpperCase(Locale.ROOT) : prefix + digits;
    }

    private String real(char letter, String flags, int precision) {
        double value = values.nextNumber();
        String digits;
        if (!Double.isFinite(value)) {
            digits = Double.isNaN(value) ? "nan" : "inf";
        } else {
            BigDecimal size = new BigDecimal(Math.abs(value));
            int places = Math.min(precision, 1000);
            long length = places + Math.abs((long) size.scale()) + Math.abs(Math.getExponent(value == 0 ? 1 : value));
            work.charge(1000 + length * (30 + length / 8));
            digits = switch (Character.toLowerCase(letter)) {
                case 'f' -> size.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
                case 'e' -> scientific(round(size, places + 1), places);
                default -> shortest(size, Math.max(1, places));
            };
        }
        return sign(value < 0, flags) + (Character.isUpperCase(letter) ? digits.toUpperCase(Locale.ROOT) : digits);
    }

    private static String shortest(BigDecimal size, int significantDigits) {
        BigDecimal rounded = round(size, significantDigits).stripTrailingZeros();
        int exponent = exponent(rounded);
        return exponent < -4 || exponent >= significantDigits
                ? scientific(rounded, rounded.precision() - 1)
                : rounded.toPlainString();
    }

    private static String scientific(BigDecimal rounded, int places) {
        int exponent = exponent(rounded);
        return rounded.movePointLeft(exponent)
                        .setScale(places, RoundingMode.HALF_EVEN)
                        .toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + Strings.padStart(Integer.toString(Math.abs(exponent)), 2, '0');
    }

    private static BigDecimal round(BigDecimal size, int significantDigits) {
        return size.round(new MathContext(significantDigits, RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal size) {
        return size.signum() == 0 ? 0 : size.precision() - size.scale() - 1;
    }

    private static String sign(boolean isNegative, String flags) {
        return isNegative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
    }

    private int count() {
        long count = 0;
        if (take('*')) {
            count = values.nextInteger();
        }
        while (peek() >= '0' && peek() <= '9' && count <= MAX_WIDTH) {
            count = count * 10 + format.charAt(index++) - '0';
        }
        if (count > MAX_WIDTH || count < -MAX_WIDTH) {
            throw new BadInputException("a field is wider than the limit of " + MAX_WIDTH);
        }
        return (int) count;
    }

    private char peek() {
        return index < format.length() ? format.charAt(index) : '\0';
    }

    private boolean take(char expected) {
        boolean found = peek() == expected;
        index += found ? 1 : 0;
        return found;
    }
}
