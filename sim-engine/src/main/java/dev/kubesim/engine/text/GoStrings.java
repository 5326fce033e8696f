package dev.kubesim.engine.text;

import com.google.common.primitives.Ints;
import java.util.HexFormat;

/** Go's quoted strings, which show in Kubernetes' messages and in templates. */
public final class GoStrings {
    private static final String ESCAPED = "\007\b\f\n\r\t\013\\\"";
    private static final String ESCAPES = "abfnrtv\\\"";

    private GoStrings() {}

    /** {@code %q}. */
    public static String quote(String text) {
        StringBuilder out = new StringBuilder("\"");
        text.codePoints().forEach(c -> {
            if (ESCAPED.indexOf(c) >= 0) {
                out.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
            } else if (c < ' ' || c == 0x7f || RawText.isRawByte(c)) {
                out.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            } else if (c > 0x7f && isInvisible(c)) {
                out.append(
                        c > 0xffff
                                ? "\\U" + HexFormat.of().toHexDigits(c)
                                : "\\u" + HexFormat.of().toHexDigits((char) c));
            } else {
                out.appendCodePoint(c);
            }
        });
        return out.append('"').toString();
    }

    private static boolean isInvisible(int c) {
        int type = Character.getType(c);
        return Character.isSpaceChar(c)
                || type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.PRIVATE_USE;
    }

    /** Resolves the escapes of what stood between a string's quotes. */
    public static String unescape(String text) {
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < text.length(); ) {
            char c = text.charAt(index++);
            if (c != '\\') {
                out.append(c);
                continue;
            }
            char escape = index < text.length() ? text.charAt(index++) : ' ';
            if (ESCAPES.indexOf(escape) >= 0 || escape == '\'') {
                out.append(escape == '\'' ? escape : ESCAPED.charAt(ESCAPES.indexOf(escape)));
                continue;
            }
            boolean octal = escape >= '0' && escape <= '7';
            int start = octal ? index - 1 : index;
            index = start + (octal ? 3 : escape == 'x' ? 2 : escape == 'u' ? 4 : escape == 'U' ? 8 : 0);
            Integer code = index > text.length() ? null : Ints.tryParse(text.substring(start, index), octal ? 8 : 16);
            if (code == null || !Character.isValidCodePoint(code)) {
                throw new BadInputException("invalid syntax");
            }
            out.appendCodePoint(code);
        }
        return out.toString();
    }
}
