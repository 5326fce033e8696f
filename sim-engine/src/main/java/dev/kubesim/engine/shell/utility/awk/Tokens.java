package dev.kubesim.engine.shell.utility.awk;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.CharacterClasses;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.function.Supplier;

/** The text of a program, read token by token as the parser asks. */
final class Tokens {
    private static final int MAX_NESTING = 100;
    private static final List<String> OPERATORS = List.of(
            "**=", "+=", "-=", "*=", "/=", "%=", "^=", "==", "<=", ">=", "!=", "!~", "++", "--", "&&", "||", ">>",
            "**");

    private final String text;
    private final Work work;
    private int nesting;

    /** The parsers ask about one token many times. */
    private int peekedAt = -1;

    private String peeked = "";
    int position;

    Tokens(String text, Work work) {
        this.work = work;
        this.text = text;
    }

    /** The next token, or "" at the end. A string or a regular expression shows as its opening character. */
    String peek() {
        if (peekedAt != position) {
            peeked = scan();
            peekedAt = position;
        }
        work.charge(30 + peeked.length());
        return peeked;
    }

    private String scan() {
        work.charge(200);
        skipBlanks();
        if (position == text.length()) {
            return "";
        }
        char c = text.charAt(position);
        int end = position + 1;
        if (Names.isStart(c)) {
            while (end < text.length() && Names.isPart(text.charAt(end))) {
                end++;
            }
        } else if (Names.isDigit(c) || c == '.') {
            end = position + Math.max(1, Numbers.decimalLength(text, position));
        } else {
            end = position
                    + OPERATORS.stream()
                            .filter(operator -> text.startsWith(operator, position))
                            .mapToInt(String::length)
                            .findFirst()
                            .orElse(1);
        }
        return text.substring(position, end);
    }

    String next() {
        String token = peek();
        position += token.length();
        return token;
    }

    boolean sees(String... tokens) {
        return List.of(tokens).contains(peek());
    }

    boolean take(String token) {
        return sees(token) && next().equals(token);
    }

    /** With no blank before it, as the parenthesis of a call must be. */
    boolean touches(char expected) {
        return position < text.length() && text.charAt(position) == expected;
    }

    void expect(String token) {
        if (!take(token)) {
            throw error();
        }
    }

    String name() {
        if (!Names.isName(peek())) {
            throw error();
        }
        return next();
    }

    void skipNewlines() {
        while (sees("\n")) {
            position++;
        }
    }

    /** Reads a string or a regular expression, with its escapes as they were written. */
    String quoted() {
        char quote = text.charAt(position++);
        int start = position;
        while (position < text.length() && text.charAt(position) != quote && text.charAt(position) != '\n') {
            int bracketEnd = quote == '/' && text.charAt(position) == '['
                    ? CharacterClasses.endOfBracket(text, position, true, work)
                    : -1;
            position = Math.min(
                    text.length(),
                    bracketEnd > 0 ? bracketEnd + 1 : position + (text.charAt(position) == '\\' ? 2 : 1));
        }
        if (!touches(quote)) {
            throw new BadInputException(
                    "line " + line() + ": runaway " + (quote == '/' ? "regular expression" : "string constant"));
        }
        return text.substring(start, position++);
    }

    <T> T nested(Supplier<T> parse) {
        if (++nesting > MAX_NESTING) {
            throw new BadInputException("the program is nested deeper than the limit of " + MAX_NESTING + " levels");
        }
        T result = parse.get();
        nesting--;
        return result;
    }

    BadInputException error() {
        return new BadInputException(
                "line " + line() + ": syntax error at or near " + (sees("", "\n") ? "end of line" : peek()));
    }

    private int line() {
        return 1 + CharMatcher.is('\n').countIn(text.substring(0, position));
    }

    private void skipBlanks() {
        while (touches(' ') || touches('\t') || touches('\r') || text.startsWith("\\\n", position)) {
            position += touches('\\') ? 2 : 1;
        }
        if (touches('#')) {
            int newline = text.indexOf('\n', position);
            position = newline < 0 ? text.length() : newline;
        }
    }
}
