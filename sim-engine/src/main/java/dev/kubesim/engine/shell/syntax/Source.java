package dev.kubesim.engine.shell.syntax;

import com.google.common.base.Ascii;
import dev.kubesim.engine.text.Work;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The text being parsed, and the place in it. */
final class Source {
    static final char END = '\uffff';

    /** Keeps the saved tree within what a snapshot may hold. A list of commands is four times as deep as a quote. */
    private static final int MAX_DEPTH = 84;

    private static final int LIST_DEPTH = 4;

    /** The parsers look at every character, and again each time that they go back. */
    private static final int NANOS_PER_LOOK = 6;

    private static final List<String> KEYWORDS = List.of(
            "if", "then", "elif", "else", "fi", "for", "while", "until", "do", "done", "case", "esac", "{", "}", "!");

    private static final String METACHARACTERS = " \t\n;&|<>()";

    final Work work;
    final Dialect dialect;
    String text;
    int position;
    int depth;
    /** Whether the text has ended within quotes or a substitution. */
    boolean isUnclosed;

    /** Where to note what is found, if anywhere. */
    @Nullable
    ScriptOutline outline;

    private int countedTo;
    private int line;

    Source(String text, int position, int line, int depth, Dialect dialect, Work work) {
        this.dialect = dialect;
        this.work = work;
        this.text = text;
        this.position = position;
        this.countedTo = position;
        this.line = line;
        this.depth = depth;
    }

    static boolean endsWord(char c) {
        return c == END || METACHARACTERS.indexOf(c) >= 0;
    }

    boolean isAtEnd() {
        return position >= text.length();
    }

    char peek() {
        return peek(0);
    }

    char peek(int ahead) {
        work.charge(NANOS_PER_LOOK);
        return position + ahead < text.length() ? text.charAt(position + ahead) : END;
    }

    char next() {
        char c = peek();
        position = Math.min(position + 1, text.length());
        return c;
    }

    boolean sees(String expected) {
        work.charge(2 * NANOS_PER_LOOK);
        return text.startsWith(expected, position);
    }

    boolean take(String expected) {
        boolean found = sees(expected);
        position += found ? expected.length() : 0;
        return found;
    }

    /** Takes the first of the options that is there, or returns "". */
    String takeAny(List<String> options) {
        for (String option : options) {
            if (take(option)) {
                return option;
            }
        }
        return "";
    }

    String takeWhile(IntPredicate accepted) {
        int start = position;
        while (!isAtEnd() && accepted.test(peek())) {
            position++;
        }
        return text.substring(start, position);
    }

    /** The characters up to the next metacharacter, quotes included. */
    String peekBareWord() {
        int start = position;
        String word = takeWhile(c -> !endsWord((char) c));
        position = start;
        return word;
    }

    /** Skips spaces, continued lines and a comment, but no newline. */
    void skipBlanks() {
        while (take(" ") || take("\t") || take("\\\n")) {
            // The condition has moved on.
        }
        if (peek() == '#') {
            takeWhile(c -> c != '\n');
        }
    }

    int line() {
        for (; countedTo < position; countedTo++) {
            line += text.charAt(countedTo) == '\n' ? 1 : 0;
        }
        return line;
    }

    <T> T nested(Supplier<T> parse) {
        return deeper(1, parse);
    }

    <T> T nestedList(Supplier<T> parse) {
        return deeper(LIST_DEPTH, parse);
    }

    private <T> T deeper(int levels, Supplier<T> parse) {
        depth += levels;
        if (depth > MAX_DEPTH) {
            throw new SyntaxException("syntax error: commands nest at most " + MAX_DEPTH / LIST_DEPTH + " deep", false);
        }
        T result = parse.get();
        depth -= levels;
        return result;
    }

    boolean has(Dialect.Feature feature) {
        return dialect.has(feature);
    }

    SyntaxException unexpected() {
        return unexpected("");
    }

    /** @param expected the token that ash and dash say they wanted, or "" */
    SyntaxException unexpected(String expected) {
        String token = peek() == '\n' ? "newline" : peekBareWord();
        if (token.isEmpty()) {
            token = peek(1) == peek() && peek() != '(' && peek() != ')' ? "" + peek() + peek() : String.valueOf(peek());
        }
        String kind = isAtEnd() ? "end of file" : kindOf(token);
        String wish = expected.isEmpty() ? "" : " (expecting \"" + expected + "\")";
        return error(
                isAtEnd()
                        ? "syntax error: unexpected end of file"
                        : "syntax error near unexpected token `" + token + "'",
                dialect.isDash() ? kind + " unexpected" + wish : "unexpected " + kind + wish,
                isAtEnd());
    }

    /** @param other as dash has it. ash has the same, starting in lower case. */
    SyntaxException error(String bash, String other, boolean isIncomplete) {
        String lowered = other.startsWith("EOF") ? other : Ascii.toLowerCase(other.charAt(0)) + other.substring(1);
        return new SyntaxException(
                dialect.choose(bash, "syntax error: " + lowered, "Syntax error: " + other), isIncomplete);
    }

    private String kindOf(String token) {
        if (peek() == '\n') {
            return "newline";
        } else if (peek() == '<' || peek() == '>') {
            return "redirection";
        }
        return endsWord(peek()) || KEYWORDS.contains(token) ? "\"" + token + "\"" : "word";
    }

    SyntaxException unclosed(String closer) {
        isUnclosed = true;
        String other = switch (closer) {
            case "'", "\"" -> "Unterminated quoted string";
            case "`" -> "EOF in backquote substitution";
            default -> "Missing '" + closer + "'";
        };
        return error("unexpected EOF while looking for matching `" + closer + "'", other, true);
    }
}
