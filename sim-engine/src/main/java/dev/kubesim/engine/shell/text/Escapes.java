package dev.kubesim.engine.shell.text;

import dev.kubesim.engine.shell.process.Text;

/** The dialects of backslash escapes. */
public enum Escapes {
    /** {@code $'...'}. */
    ANSI_C,
    /** The format of {@code printf}, and strings in {@code awk} and {@code tr}. */
    FORMAT,
    /** {@code echo -e} and {@code %b}: an octal escape may start with a zero, and {@code \c} ends the output. */
    ECHO,
    /** The same in dash, which needs no zero and knows no hexadecimal escape. */
    DASH_ECHO,
    /** Nor does its {@code printf}. */
    DASH_FORMAT,
    /** BusyBox's {@code echo -e} needs no zero either, and knows no escape for Unicode. */
    ASH_ECHO,
    /** Nor do its {@code printf} and {@code $'...'}. */
    ASH_FORMAT;

    private static final String LETTERS = "abeEfnrtv\\";
    private static final String MEANINGS = "\007\b\033\033\f\n\r\t\013\\";

    public record Result(String text, boolean stopsOutput) {}

    public Result apply(String text) {
        StringBuilder out = new StringBuilder();
        int index = 0;
        while (index < text.length()) {
            if (text.charAt(index) != '\\') {
                out.append(text.charAt(index++));
            } else if (isEcho() && text.startsWith("\\c", index)) {
                return new Result(out.toString(), true);
            } else {
                index = appendOne(text, index, out);
            }
        }
        return new Result(out.toString(), false);
    }

    private boolean isEcho() {
        return this == ECHO || this == DASH_ECHO || this == ASH_ECHO;
    }

    private int hexadecimalDigitsAfter(char letter) {
        if (this == DASH_ECHO || this == DASH_FORMAT) {
            return 0;
        }
        boolean hasUnicode = this != ASH_ECHO && this != ASH_FORMAT;
        return letter == 'x' ? 2 : hasUnicode && letter == 'u' ? 4 : hasUnicode && letter == 'U' ? 8 : 0;
    }

    /** Translates the escape whose backslash is at the index, and returns the index after it. */
    public int appendOne(String text, int backslash, StringBuilder out) {
        char c = backslash + 1 < text.length() ? text.charAt(backslash + 1) : ' ';
        if (LETTERS.indexOf(c) >= 0) {
            out.append(MEANINGS.charAt(LETTERS.indexOf(c)));
            return backslash + 2;
        } else if (!isEcho() && (c == '"' || c == '\'')) {
            out.append(c);
            return backslash + 2;
        }
        boolean isOctal = this == ECHO ? c == '0' : c >= '0' && c <= '7';
        int radix = isOctal ? 8 : 16;
        int maxDigits = isOctal ? 3 : hexadecimalDigitsAfter(c);
        int start = isOctal && !(isEcho() && c == '0') ? backslash + 1 : backslash + 2;
        int end = start;
        long value = 0;
        while (end < Math.min(text.length(), start + maxDigits) && Character.digit(text.charAt(end), radix) >= 0) {
            value = value * radix + Character.digit(text.charAt(end++), radix);
        }
        if ((end == start && !isOctal) || value > Character.MAX_CODE_POINT) {
            out.append('\\');
            return backslash + 1;
        }
        out.appendCodePoint(isOctal || c == 'x' ? Text.ofByte((int) value) : (int) value);
        return end;
    }
}
