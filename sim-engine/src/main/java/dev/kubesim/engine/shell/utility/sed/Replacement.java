package dev.kubesim.engine.shell.utility.sed;

import com.google.common.base.Strings;
import com.google.re2j.Matcher;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Escapes;
import java.util.Locale;

/** Builds the replacement of one match: groups, {@code &}, and GNU's changes of case. */
final class Replacement {
    private final StringBuilder out = new StringBuilder();
    private char lastingCase = 'E';
    private char nextCase = 'E';

    private Replacement() {}

    static String of(String template, Matcher match) {
        Replacement replacement = new Replacement();
        for (int index = 0; index < template.length(); index++) {
            char c = template.charAt(index);
            if (c == '\\' && index + 1 < template.length()) {
                replacement.escape(template.charAt(++index), match);
            } else {
                replacement.append(c == '&' ? match.group() : String.valueOf(c));
            }
        }
        return replacement.out.toString();
    }

    private void escape(char c, Matcher match) {
        switch (c) {
            case 'U', 'L', 'E' -> lastingCase = c;
            case 'u', 'l' -> nextCase = Character.toUpperCase(c);
            case 'n', 't', 'r' -> append(Escapes.FORMAT.apply("\\" + c).text());
            default -> {
                if (Names.isDigit(c) && c - '0' > match.groupCount()) {
                    throw new BadInputException("invalid reference \\" + c + " on `s' command's RHS");
                }
                append(Names.isDigit(c) ? Strings.nullToEmpty(match.group(c - '0')) : String.valueOf(c));
            }
        }
    }

    private void append(String text) {
        if (!text.isEmpty()) {
            out.append(inCase(text.substring(0, 1), nextCase == 'E' ? lastingCase : nextCase))
                    .append(inCase(text.substring(1), lastingCase));
            Text.checkLength(out.length());
            nextCase = 'E';
        }
    }

    private static String inCase(String text, char wanted) {
        return wanted == 'U' ? text.toUpperCase(Locale.ROOT) : wanted == 'L' ? text.toLowerCase(Locale.ROOT) : text;
    }
}
