package dev.kubesim.engine.shell.utility.query;

import dev.kubesim.engine.shell.syntax.Names;
import dev.kubesim.engine.shell.text.Escapes;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The text of an expression, and the place in it. */
final class QueryText {
    private static final List<String> ATTRIBUTES =
            List.of("line_comment", "head_comment", "foot_comment", "comments", "style", "tag", "anchor", "alias");
    private static final int MAX_NESTING = 100;

    private final String text;
    private final Work work;
    private int position;
    private int nesting;

    QueryText(String text, Work work) {
        this.work = work;
        this.text = text;
    }

    /** The very next character, or a zero at the end. */
    char peek(int ahead) {
        work.charge(15);
        return position + ahead < text.length() ? text.charAt(position + ahead) : '\0';
    }

    char next() {
        work.charge(10);
        if (position == text.length()) {
            throw error();
        }
        return text.charAt(position++);
    }

    boolean isAtEnd() {
        while (Character.isWhitespace(peek(0)) || peek(0) == '#') {
            int newline = peek(0) == '#' ? text.indexOf('\n', position) : -1;
            position = peek(0) != '#' ? position + 1 : newline < 0 ? text.length() : newline;
        }
        return position == text.length();
    }

    /** A keyword must not run on into a name, nor an operator into a longer one. */
    boolean sees(String token) {
        if (isAtEnd() || !text.startsWith(token, position)) {
            return false;
        }
        char after = peek(token.length());
        boolean isOperator = "|+-*/%<>=".contains(token.substring(token.length() - 1)) && !token.endsWith("==");
        return Names.isStart(token.charAt(0))
                ? !Names.isPart(after)
                : !(isOperator && after == '=') && !(token.equals("/") && after == '/');
    }

    boolean take(String token) {
        boolean found = sees(token);
        position += found ? token.length() : 0;
        return found;
    }

    Optional<String> takeAny(String... tokens) {
        return Arrays.stream(tokens).filter(this::take).findFirst();
    }

    void expect(String token) {
        if (!take(token)) {
            throw error();
        }
    }

    boolean seesName() {
        return !isAtEnd() && Names.isStart(peek(0));
    }

    /** A name, in which these other characters may stand too. */
    String name(String others) {
        if (!seesName()) {
            throw error();
        }
        int start = position;
        while (Names.isPart(peek(0)) || (others.indexOf(peek(0)) >= 0 && Names.isPart(peek(1)))) {
            position++;
        }
        return text.substring(start, position);
    }

    Optional<Double> number() {
        int length = isAtEnd() || peek(0) == '-' || peek(0) == '+' ? 0 : Numbers.decimalLength(text, position);
        position += length;
        return length == 0
                ? Optional.empty()
                : Optional.of(Numbers.leading(text.substring(position - length, position)));
    }

    void appendEscape(StringBuilder out) {
        position = peek(0) == '/' ? position : Escapes.FORMAT.appendOne(text, position - 1, out);
    }

    <T> T nested(Supplier<T> parse) {
        if (++nesting > MAX_NESTING) {
            throw new SyntaxError("the expression is nested deeper than the limit of " + MAX_NESTING + " levels");
        }
        T result = parse.get();
        nesting--;
        return result;
    }

    /** The words that yq puts between a path and what it assigns are no mistake. */
    BadInputException error() {
        for (String word : ATTRIBUTES) {
            if (text.startsWith(word, position)) {
                return new NotSimulatedException("assigning a node's " + word + " is not simulated");
            }
        }
        return new SyntaxError("syntax error, unexpected "
                + (isAtEnd() ? "end of input" : "'" + peek(0) + "' at character " + (position + 1)));
    }

    static final class SyntaxError extends BadInputException {
        SyntaxError(String message) {
            super(message);
        }
    }
}
