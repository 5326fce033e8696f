package dev.kubesim.engine.model.template;

import static dev.kubesim.engine.model.template.GoNil.NIL;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.RawText;
import dev.kubesim.engine.text.Texts;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One directive of {@code printf}, such as {@code %-8.2f}. It applies to each key and item of a map or a list.
 *
 * @param digits its precision, or a negative number
 */
record GoVerb(int verb, String flags, int width, int digits) {
    static final GoVerb PLAIN = new GoVerb('v', "", 0, -1);

    void write(Object value, StringBuilder out, TemplateBudget budget) {
        if (verb == 'T') {
            budget.append(out, padded(GoTypes.typeOf(value)));
        } else if (value == NIL) {
            budget.append(out, verb == 'v' ? padded("<nil>") : "%!" + Character.toString(verb) + "(<nil>)");
        } else {
            write(value, out, budget, 0);
        }
    }

    void writeWithType(Object value, StringBuilder out, TemplateBudget budget) {
        write(value, out.append(value == NIL ? "" : GoTypes.typeOf(value) + "="), budget);
    }

    private void write(Object value, StringBuilder out, TemplateBudget budget, int depth) {
        GoTypes.checkDepth(depth);
        budget.charge(value instanceof Double ? 600 + 200L * Math.max(0, digits) : 40);
        budget.allocate(2L + width + Math.max(0, digits));
        String separator = isSource() ? ", " : " ";
        if (value instanceof GoMap map) {
            out.append(isSource() ? map.type() + "{" : "map[");
            String before = "";
            for (Map.Entry<String, Object> entry : map.entries().entrySet()) {
                write(entry.getKey(), out.append(before), budget, depth + 1);
                write(entry.getValue(), out.append(':'), budget, depth + 1);
                before = separator;
            }
            out.append(isSource() ? '}' : ']');
        } else if (value instanceof GoList list) {
            out.append(isSource() ? list.type() + "{" : "[");
            for (int index = 0; index < list.items().size(); index++) {
                write(list.items().get(index), out.append(index > 0 ? separator : ""), budget, depth + 1);
            }
            out.append(isSource() ? '}' : ']');
        } else if (value instanceof GoBytes bytes && equals(PLAIN)) {
            writePlainly(bytes.bytes(), out, budget);
        } else if (value instanceof GoBytes bytes) {
            boolean asText = "sqxX".indexOf(verb) >= 0;
            write(asText ? bytes.text(budget) : TemplateFunctions.itemsOf(bytes, budget), out, budget, depth + 1);
        } else if (value == NIL) {
            out.append(isSource() ? "interface {}(nil)" : "<nil>");
        } else {
            String text = scalar(value instanceof GoStruct struct ? struct.text() : value, budget);
            if (text == null) {
                PLAIN.writeWithType(
                        value, out.append("%!").appendCodePoint(verb).append('('), budget);
            }
            budget.append(out, text == null ? ")" : text);
        }
    }

    /** A chart that uses its dot as a key prints all of its files this way, so no list is made of them. */
    private static void writePlainly(Bytes bytes, StringBuilder out, TemplateBudget budget) {
        budget.allocate(4L * bytes.size());
        budget.charge(8L * bytes.size());
        out.append('[');
        byte[] values = bytes.toArray();
        for (int index = 0; index < values.length; index++) {
            (index > 0 ? out.append(' ') : out).append(Byte.toUnsignedInt(values[index]));
        }
        out.append(']');
    }

    /** Null if this verb is not for that type. */
    private @Nullable String scalar(Object value, TemplateBudget budget) {
        if (value instanceof String text) {
            return string(digits < 0 ? text : Texts.truncate(text, digits, ""), budget);
        } else if (value instanceof GoInteger integer) {
            return integer(integer.value());
        } else if (value instanceof Double number) {
            return floating(number);
        }
        return verb == 'v' || verb == 't' ? padded(value.toString()) : null;
    }

    private @Nullable String string(String text, TemplateBudget budget) {
        if (verb == 's' || (verb == 'v' && !isSource())) {
            return padded(text);
        }
        budget.charge(20L * text.length());
        budget.checkRoomFor(4L * text.length());
        if (verb == 'q' || verb == 'v') {
            boolean isRaw = verb == 'q' && has('#') && text.chars().allMatch(c -> c != '`' && (c >= ' ' || c == '\t'));
            return padded(isRaw ? "`" + text + "`" : GoStrings.quote(text));
        } else if (verb == 'x' || verb == 'X') {
            String hex = HexFormat.ofDelimiter(has(' ') ? " " : "").formatHex(RawText.encode(text));
            return padded(inCase(has('#') && !hex.isEmpty() ? "0x" + hex : hex));
        }
        return null;
    }

    private @Nullable String integer(long value) {
        if (verb == 'c' || verb == 'q') {
            String character =
                    Character.toString(value >= 0 && value <= Character.MAX_CODE_POINT ? (int) value : 0xFFFD);
            String quoted = GoStrings.quote(character).replace("\\\"", "\"").replace("'", "\\'");
            return padded(verb == 'c' ? character : "'" + quoted.substring(1, quoted.length() - 1) + "'");
        } else if (verb == 'U') {
            return padded(String.format(Locale.ROOT, "U+%04X", value));
        } else if ("vdxXoOb".indexOf(verb) < 0) {
            return null;
        }
        int radix = verb == 'b' ? 2 : verb == 'o' || verb == 'O' ? 8 : verb == 'x' || verb == 'X' ? 16 : 10;
        String prefix =
                verb == 'O' ? "0o" : !has('#') || radix == 10 ? "" : radix == 8 ? "0" : radix == 2 ? "0b" : "0x";
        String size = Strings.padStart(Long.toUnsignedString(value < 0 ? -value : value, radix), digits, '0');
        return signed(value < 0, inCase(prefix), inCase(size), digits < 0);
    }

    private @Nullable String floating(double value) {
        if ("vgGeEfF".indexOf(verb) < 0) {
            return null;
        }
        char style = verb == 'v' ? 'g' : Ascii.toLowerCase((char) verb);
        String text = GoFloats.format(value, style, digits < 0 && style != 'g' ? 6 : digits);
        boolean isNegative = text.startsWith("-");
        return Double.isFinite(value)
                ? signed(isNegative, "", inCase(text.substring(isNegative ? 1 : 0)), true)
                : padded(text);
    }

    private String signed(boolean isNegative, String prefix, String size, boolean mayPadWithZeros) {
        String sign = isNegative ? "-" : has('+') && verb != 'v' ? "+" : has(' ') ? " " : "";
        if (has('-')) {
            return padded(sign + prefix + size);
        }
        return has('0') && mayPadWithZeros
                ? sign + prefix + Strings.padStart(size, width - sign.length(), '0')
                : Strings.padStart(sign + prefix + size, width, ' ');
    }

    private String padded(String text) {
        if (width == 0) {
            return text;
        }
        int missing = Math.max(0, width - Texts.length(text));
        return has('-') ? text + " ".repeat(missing) : (has('0') ? "0" : " ").repeat(missing) + text;
    }

    private String inCase(String text) {
        return verb == 'X' || verb == 'E' || verb == 'G' ? Ascii.toUpperCase(text) : text;
    }

    private boolean isSource() {
        return verb == 'v' && has('#');
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }
}
