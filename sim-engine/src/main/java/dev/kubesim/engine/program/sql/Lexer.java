package dev.kubesim.engine.program.sql;

import com.google.common.base.Ascii;
import dev.kubesim.engine.text.Substrings;
import dev.kubesim.engine.text.Work;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into tokens, for the server and for the clients, which look for the end of a statement. */
public final class Lexer {
    private static final Pattern NUMBER = Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$[A-Za-z_]{0,63}+\\$");
    private static final Pattern SYSTEM_VARIABLE = Pattern.compile("@@[\\w.]++");
    private static final Pattern SYMBOL =
            Pattern.compile("<=>|->>?|[<>!:=]=|<[>@<]|>>|@>|!~|::|\\|\\||&&|.", Pattern.DOTALL);

    /** The ends of a comment whose content MySQL runs, as in its dumps. */
    private static final Pattern VERSIONED = Pattern.compile("/\\*!\\d*+|\\*/(?!\\*)");

    private final String text;
    private final boolean isPostgres;
    private final Work work;
    private int position;

    public Lexer(String text, Dialect dialect, Work work) {
        this.text = text;
        this.isPostgres = dialect.isPostgres();
        this.work = work;
    }

    public Token next() {
        int before = position;
        Token token = skipBlanks() ? read() : rest("/*");
        position = token.end();
        work.charge(300 + 8L * (position - before));
        return token;
    }

    /** Returns false in a comment that does not end. */
    private boolean skipBlanks() {
        while (position < text.length()) {
            boolean isDashes = text.startsWith("--", position)
                    && (isPostgres || position + 2 == text.length() || text.charAt(position + 2) <= ' ');
            if (text.charAt(position) <= ' ') {
                position++;
            } else if (!isPostgres && match(VERSIONED, Token.Kind.SYMBOL).isPresent()) {
                position = match(VERSIONED, Token.Kind.SYMBOL).orElseThrow().end();
            } else if (isDashes || (!isPostgres && text.charAt(position) == '#')) {
                int end = text.indexOf('\n', position);
                position = end < 0 ? text.length() : end;
            } else if (!text.startsWith("/*", position)) {
                break;
            } else if (text.indexOf("*/", position + 2) < 0) {
                return false;
            } else {
                position = text.indexOf("*/", position + 2) + 2;
            }
        }
        return true;
    }

    private Token read() {
        if (position == text.length()) {
            return new Token(Token.Kind.END, "", position, position);
        }
        char first = text.charAt(position);
        if (first == '\'' || (first == '"' && !isPostgres)) {
            return quoted(Token.Kind.STRING, position, !isPostgres);
        } else if (first == (isPostgres ? '"' : '`')) {
            return quoted(Token.Kind.QUOTED_NAME, position, false);
        } else if (isPostgres && (first == 'E' || first == 'e') && text.startsWith("'", position + 1)) {
            return quoted(Token.Kind.STRING, position + 1, true);
        }
        return match(WORD, Token.Kind.WORD)
                .or(() -> match(NUMBER, Token.Kind.NUMBER))
                .or(() -> isPostgres
                        ? match(DOLLAR_TAG, Token.Kind.STRING).map(this::dollarQuoted)
                        : match(SYSTEM_VARIABLE, Token.Kind.VARIABLE))
                .or(() -> match(SYMBOL, Token.Kind.SYMBOL))
                .orElseThrow();
    }

    private Optional<Token> match(Pattern pattern, Token.Kind kind) {
        Matcher matcher = pattern.matcher(text).region(position, text.length());
        return matcher.lookingAt()
                ? Optional.of(new Token(kind, Ascii.toLowerCase(matcher.group()), position, matcher.end()))
                : Optional.empty();
    }

    private Token dollarQuoted(Token opening) {
        String tag = text.substring(opening.start(), opening.end());
        int end = Substrings.indexOf(text, tag, opening.end());
        return end < 0
                ? rest("$")
                : new Token(Token.Kind.STRING, text.substring(opening.end(), end), position, end + tag.length());
    }

    private Token quoted(Token.Kind kind, int opening, boolean hasEscapes) {
        char quote = text.charAt(opening);
        StringBuilder value = new StringBuilder();
        int index = opening + 1;
        while (index < text.length()) {
            char c = text.charAt(index++);
            if (c == '\\' && hasEscapes && index < text.length()) {
                char next = text.charAt(index++);
                value.append((next == '%' || next == '_') && !isPostgres ? "\\" : "");
                value.append("ntrb0".indexOf(next) >= 0 ? "\n\t\r\b\0".charAt("ntrb0".indexOf(next)) : next);
            } else if (c != quote) {
                value.append(c);
            } else if (index < text.length() && text.charAt(index) == quote) {
                value.append(text.charAt(index++));
            } else {
                return new Token(kind, value.toString(), position, index);
            }
        }
        return rest(String.valueOf(quote));
    }

    private Token rest(String opening) {
        return new Token(Token.Kind.UNCLOSED, opening, position, text.length());
    }
}
