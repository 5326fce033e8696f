package dev.kubesim.engine.program.redis;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The quoting of Redis's prompt, configuration and inline commands. */
final class Words {
    private static final String ESCAPED = "\n\r\t\b\007";
    private static final String LETTERS = "nrtba";
    private static final CharMatcher HEX = CharMatcher.anyOf("0123456789abcdefABCDEF");

    private Words() {}

    /** Empty if a quote is left open, or is not followed by a blank. */
    static Optional<List<String>> split(String line, Work work) {
        work.charge(20L * line.length());
        List<String> words = new ArrayList<>();
        int index = 0;
        while (index < line.length()) {
            if (isBlank(line, index)) {
                index++;
                continue;
            }
            StringBuilder word = new StringBuilder();
            while (!isBlank(line, index) && line.charAt(index) != '"' && line.charAt(index) != '\'') {
                word.append(line.charAt(index++));
            }
            index = isBlank(line, index) ? index : readQuoted(line, index, word);
            if (index < 0 || !isBlank(line, index)) {
                return Optional.empty();
            }
            words.add(word.toString());
        }
        return Optional.of(words);
    }

    static String quote(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (ESCAPED.indexOf(c) >= 0) {
                out.append('\\').append(LETTERS.charAt(ESCAPED.indexOf(c)));
            } else {
                out.append(
                        c >= ' ' && c < 127
                                ? String.valueOf(c)
                                : "\\x" + HexFormat.of().toHexDigits((byte) c));
            }
        }
        return out.append('"').toString();
    }

    /** Returns the index after the closing quote, or -1. */
    private static int readQuoted(String line, int start, StringBuilder word) {
        char quote = line.charAt(start);
        int index = start + 1;
        while (index < line.length() && line.charAt(index) != quote) {
            char c = line.charAt(index++);
            if (c != '\\' || index == line.length() || (quote == '\'' && line.charAt(index) != '\'')) {
                word.append(c);
            } else if (line.charAt(index) == 'x'
                    && index + 2 < line.length()
                    && HEX.matchesAllOf(line.substring(index + 1, index + 3))) {
                word.append((char) HexFormat.fromHexDigits(line, index + 1, index + 3));
                index += 3;
            } else {
                char next = line.charAt(index++);
                word.append(LETTERS.indexOf(next) >= 0 ? ESCAPED.charAt(LETTERS.indexOf(next)) : next);
            }
        }
        return index < line.length() ? index + 1 : -1;
    }

    private static boolean isBlank(String line, int index) {
        return index == line.length() || " \t\r\n".indexOf(line.charAt(index)) >= 0;
    }
}
