package dev.kubesim.engine.text;

import com.google.common.collect.ImmutableSet;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads booleans and numbers as Go's strconv does, and refuses in its words. */
public final class Strconv {
    private static final ImmutableSet<String> TRUE = ImmutableSet.of("1", "t", "T", "true", "True", "TRUE");
    private static final ImmutableSet<String> FALSE = ImmutableSet.of("0", "f", "F", "false", "False", "FALSE");
    private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]+");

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

    private static String refusal(String function, String text, String cause) {
        return "strconv." + function + ": parsing " + GoStrings.quote(text) + ": " + cause;
    }
}
