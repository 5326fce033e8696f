package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.text.Memo;
import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Cuts a file into statements. The last is the end of the file, or the first fault. */
final class Lexer {
    private static final int MAX_WORD_LENGTH = 4095;
    private static final int MAX_REMEMBERED_LENGTH = 16 * 1024;
    private static final CharMatcher BLANK = CharMatcher.anyOf(" \t\r\n");
    private static final Memo<String, List<Statement>> STATEMENTS =
            new Memo<>(61, text -> new Lexer(text).readAll(), (text, found) -> text.length() <= MAX_REMEMBERED_LENGTH);

    private final String text;
    private final List<String> words = new ArrayList<>();
    private int position;
    private int line = 1;

    private Lexer(String text) {
        this.text = text;
    }

    static List<Statement> statementsOf(String text) {
        return STATEMENTS.apply(text);
    }

    private List<Statement> readAll() {
        List<Statement> all = new ArrayList<>();
        Statement last;
        do {
            words.clear();
            last = readStatement();
            all.add(last);
        } while (last.end().compareTo(Statement.End.END_OF_FILE) < 0);
        return List.copyOf(all);
    }

    private Statement readStatement() {
        while (position < text.length()) {
            char first = take();
            if (first == '#') {
                int end = text.indexOf('\n', position);
                position = end < 0 ? text.length() : end;
            } else if (first == ';' || first == '{') {
                return words.isEmpty()
                        ? unexpected(first)
                        : ended(first == ';' ? Statement.End.SEMICOLON : Statement.End.OPENING);
            } else if (first == '}') {
                return words.isEmpty() ? ended(Statement.End.CLOSING) : unexpected(first);
            } else if (!BLANK.matches(first)) {
                Optional<Statement> fault = readWord(first);
                if (fault.isPresent()) {
                    return fault.get();
                }
            }
        }
        return ended(words.isEmpty() ? Statement.End.END_OF_FILE : Statement.End.CUT_SHORT);
    }

    /** A bare word ends at a blank, ";" or "{", but not at "}" or "#", nor at the brace of "${name}". */
    private Optional<Statement> readWord(char first) {
        boolean isQuoted = first == '"' || first == '\'';
        int firstLine = line;
        position -= isQuoted ? 0 : 1;
        StringBuilder word = new StringBuilder();
        char previous = ' ';
        while (position < text.length()) {
            char next = text.charAt(position);
            if (word.length() > MAX_WORD_LENGTH) {
                return Optional.of(tooLong(word.toString(), isQuoted ? first : ' ', firstLine));
            } else if (isQuoted
                    ? next == first
                    : BLANK.matches(next) || next == ';' || (next == '{' && previous != '$')) {
                words.add(word.toString());
                position += isQuoted ? 1 : 0;
                return isQuoted ? afterQuote() : Optional.empty();
            }
            previous = take();
            word.append(previous == '\\' && position < text.length() ? unescape(take()) : previous);
        }
        return Optional.of(ended(Statement.End.CUT_SHORT));
    }

    private Optional<Statement> afterQuote() {
        return position == text.length() || " \t\r\n;{)".indexOf(text.charAt(position)) >= 0
                ? Optional.empty()
                : Optional.of(unexpected(text.charAt(position)));
    }

    private static String unescape(char escaped) {
        return switch (escaped) {
            case '"', '\'', '\\' -> String.valueOf(escaped);
            case 't' -> "\t";
            case 'r' -> "\r";
            case 'n' -> "\n";
            default -> "\\" + escaped;
        };
    }

    private char take() {
        char next = text.charAt(position++);
        line += next == '\n' ? 1 : 0;
        return next;
    }

    private Statement ended(Statement.End end) {
        return new Statement(List.copyOf(words), end, line);
    }

    private Statement unexpected(char character) {
        return new Statement(List.of(Wording.of("unexpected '%s'", character)), Statement.End.MALFORMED, line);
    }

    private static Statement tooLong(String word, char quote, int line) {
        String message = quote == ' '
                ? Wording.of("too long parameter '%s...' started", Texts.truncate(word, 10, ""))
                : Wording.of("too long parameter, probably missing terminating '%s' character", quote);
        return new Statement(List.of(message), Statement.End.MALFORMED, line);
    }
}
