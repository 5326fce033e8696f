package dev.kubesim.engine.model;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.text.BadInputException;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an unquoted scalar means in the YAML 1.1 that kubectl reads: {@code no} is false, {@code 0400} is 256. */
final class YamlScalars {
    private static final ImmutableSet<String> TRUE =
            ImmutableSet.of("y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON");
    private static final ImmutableSet<String> FALSE =
            ImmutableSet.of("n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF");
    private static final ImmutableSet<String> NULL = ImmutableSet.of("", "~", "null", "Null", "NULL");
    private static final int LONGEST_NUMBER = 400;
    private static final Pattern INTEGER =
            Pattern.compile("([-+]?)(?:0[xX]([0-9a-fA-F]+)|0[bB]([01]+)|0[oO]?([0-7]+)|(0|[1-9][0-9]*))");
    private static final int[] RADIX_OF_GROUP = {0, 0, 16, 2, 8, 10};
    private static final Pattern FLOAT = Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");
    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");
    private static final Pattern BASE_60 = Pattern.compile("[-+]?[0-9][0-9_]*(:[0-5]?[0-9])+(\\.[0-9_]*)?");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\\d|3[01])"
            + "([Tt]\\d\\d?:\\d\\d?:\\d\\d?(\\.\\d+)?(Z|[-+]\\d\\d:\\d\\d)| \\d\\d?:\\d\\d?:\\d\\d?(\\.\\d+)?)?");

    private YamlScalars() {}

    static Json resolve(String text) {
        if (NULL.contains(text)) {
            return JsonNull.NULL;
        } else if (TRUE.contains(text) || FALSE.contains(text)) {
            return Json.of(TRUE.contains(text));
        } else if (!startsLikeNumber(text)) {
            return new JsonString(text);
        } else if (NOT_FINITE.matcher(text).matches()) {
            String name = Ascii.toLowerCase(text).endsWith("nan") ? "NaN" : text.startsWith("-") ? "-Inf" : "+Inf";
            throw new BadInputException("json: unsupported value: " + name);
        }
        String digits = text.replace("_", "");
        Matcher integer = INTEGER.matcher(digits);
        if (integer.matches()) {
            for (int group = 2; group < RADIX_OF_GROUP.length; group++) {
                if (integer.group(group) != null) {
                    BigInteger value = new BigInteger(integer.group(1) + integer.group(group), RADIX_OF_GROUP[group]);
                    if (value.bitLength() < Long.SIZE) {
                        return JsonNumber.of(value.longValue());
                    }
                }
            }
        }
        boolean isFloat = FLOAT.matcher(digits).matches() && Double.isFinite(Double.parseDouble(digits));
        return isFloat ? JsonNumber.of(Double.parseDouble(digits)) : new JsonString(text);
    }

    /** Whether some YAML 1.1 reader would take this text, unquoted, for something other than a string. */
    static boolean looksTyped(String text) {
        boolean special = startsLikeNumber(text)
                && (NOT_FINITE.matcher(text).matches()
                        || BASE_60.matcher(text).matches()
                        || TIMESTAMP.matcher(text).matches());
        return special || text.equals("<<") || !(resolve(text) instanceof JsonString);
    }

    static long nanosToResolve(String text) {
        return startsLikeNumber(text) ? 500 + 100L * text.length() : 2L * text.length();
    }

    private static boolean startsLikeNumber(String text) {
        return !text.isEmpty() && text.length() <= LONGEST_NUMBER && "+-.0123456789".indexOf(text.charAt(0)) >= 0;
    }
}
