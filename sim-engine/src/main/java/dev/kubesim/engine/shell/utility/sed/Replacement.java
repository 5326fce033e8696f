package dev.kubesim.engine.shell.utility.sed;

import com.google.common.base.Strings;
import com.google.re2j.Matcher;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Texts;

/** Builds the replacement of one match: groups, {@code &}, and GNU's changes of case. */
final class Replacement {
    private final StringBuilder out = new StringBuilder();
    private char lastingCase = 'E';
    private char nextCase = 'E';

    private final Context context;

    private Replacement(Context context) {
        this.context = context;
    }

    static String of(String template, Matcher match, Context context) {
        context.charge(60L * template.length());
        Replacement replacement = new Replacement(context);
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
        if (context.isApplet() && "ULEul".indexOf(c) >= 0) {
            append(String.valueOf(c));
            return;
        }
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
            context.charge(10L * text.length());
            int second = Texts.skip(text, 0, 1);
            out.append(inCase(text.substring(0, second), nextCase == 'E' ? lastingCase : nextCase))
                    .append(inCase(text.substring(second), lastingCase));
            Text.checkLength(out.length());
            nextCase = 'E';
        }
    }

    private static String inCase(String text, char wanted) {
        return wanted == 'U' ? Texts.upperCase(text) : wanted == 'L' ? Texts.lowerCase(text) : text;
    }
}
