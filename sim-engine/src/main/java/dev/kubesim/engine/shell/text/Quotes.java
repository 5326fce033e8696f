package dev.kubesim.engine.shell.text;

import com.google.common.base.CharMatcher;

/** Writes text so that the shell reads it back as one word. */
public final class Quotes {
    private static final CharMatcher SPECIAL = CharMatcher.anyOf(" \t\n'\"\\|&;()<>!{}*[?]^$`");

    private Quotes() {}

    public static String single(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    public static String singleIfNeeded(String text) {
        return text.isEmpty() || SPECIAL.matchesAnyOf(text) || text.startsWith("#") || text.startsWith("~")
                ? single(text)
                : text;
    }

    /** As ash and dash do, with an apostrophe in double quotes. */
    public static String almquist(String text) {
        return "'" + text.replace("'", "'\"'\"'") + "'";
    }

    public static String almquistIfNeeded(String text) {
        return SPECIAL.matchesAnyOf(text) ? almquist(text) : text;
    }

    public static String doubled(String text) {
        return "\"" + escape(text, CharMatcher.anyOf("\"\\$`")) + "\"";
    }

    /** As {@code printf %q}. */
    public static String backslashed(String text) {
        if (CharMatcher.anyOf("\n\t\r").matchesAnyOf(text)) {
            return "$'"
                    + escape(text, CharMatcher.anyOf("'\\"))
                            .replace("\n", "\\n")
                            .replace("\t", "\\t")
                            .replace("\r", "\\r")
                    + "'";
        }
        return text.isEmpty()
                ? "''"
                : (text.startsWith("#") || text.startsWith("~") ? "\\" : "")
                        + escape(text, SPECIAL.or(CharMatcher.is(',')));
    }

    private static String escape(String text, CharMatcher special) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            if (special.matches(text.charAt(index))) {
                out.append('\\');
            }
            out.append(text.charAt(index));
        }
        return out.toString();
    }
}
