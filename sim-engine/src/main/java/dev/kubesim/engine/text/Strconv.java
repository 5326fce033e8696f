package dev.kubesim.engine.text;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Longs;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads booleans and numbers as Go's strconv does, and refuses in its words. */
public final class Strconv {
    private static final ImmutableSet<String> TRUE = ImmutableSet.of("1", "t", "T", "true", "True", "TRUE");
    private static final ImmutableSet<String> FALSE = ImmutableSet.of("0", "f", "F", "false", "False", "FALSE");
    private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]+");
    private static final Pattern PREFIXED = Pattern.compile("([+-]?)(0[xXoObB]|0|)([0-9a-fA-F_]*[0-9a-fA-F])");
    private static final int LONGEST_INTEGER = 200;

    private Strconv() {}

    public static Optional<Boolean> tryParseBool(String text) {
        return TRUE.contains(text) || FALSE.contains(text) ? Optional.of(TRUE.contains(text)) : Optional.empty();
    }

    public static boolean parseBool(String text) {
        return tryParseBool(text)
                .orElseThrow(() -> new BadInputException(refusal("ParseBool", text, "invalid syntax")));
    }

    /** In base 10, of 64 bits. */
    public static long parseInt(String text) {
        if (!INTEGER.matcher(text).matches()) {
            throw new BadInputException(refusal("ParseInt", text, "invalid syntax"));
        }
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException tooLarge) {
            throw new BadInputException(refusal("ParseInt", text, "value out of range"), tooLarge);
        }
    }

    /** With base 0: a prefix of 0x, 0o, 0 or 0b chooses the base, and underscores may part the digits. */
    public static OptionalLong tryParseIntInAnyBase(String text) {
        Matcher parts = PREFIXED.matcher(text);
        if (text.length() > LONGEST_INTEGER || text.contains("__") || !parts.matches()) {
            return OptionalLong.empty();
        }
        int radix = switch (Ascii.toLowerCase(parts.group(2))) {
            case "" -> 10;
            case "0x" -> 16;
            case "0b" -> 2;
            default -> 8;
        };
        Long value =
                Longs.tryParse(parts.group(1).replace("+", "") + parts.group(3).replace("_", ""), radix);
        return value == null || (radix == 10 && parts.group(3).startsWith("_"))
                ? OptionalLong.empty()
                : OptionalLong.of(value);
    }

    private static String refusal(String function, String text, String cause) {
        return "strconv." + function + ": parsing " + GoStrings.quote(text) + ": " + cause;
    }
}
