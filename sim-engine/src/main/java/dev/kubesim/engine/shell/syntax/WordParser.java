package dev.kubesim.engine.shell.syntax;

import dev.kubesim.engine.shell.syntax.Dialect.Feature;
import dev.kubesim.engine.shell.text.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Parses words: quotes, and everything that starts with a dollar sign or a backquote. */
final class WordParser {
    private static final int MAX_SUBSCRIPT_LENGTH = 512;
    private static final String SPECIAL_PARAMETERS = "@*#?-$!";
    private static final List<String> OPERATORS =
            List.of(":-", ":=", ":?", ":+", "-", "=", "?", "+", "##", "#", "%%", "%");
    private static final List<String> SUBSTRING_OPERATORS = List.of("//", "/", ":");
    private static final List<String> BASH_OPERATORS = List.of("/#", "/%", "^^", "^", ",,", ",", "@");

    private enum Quoting {
        NONE,
        DOUBLE,
        /** The operand of an expansion that is itself within double quotes. */
        OPERAND_IN_DOUBLE,
        HERE_DOCUMENT
    }

    private final Source in;
    private final Parser parser;

    /** Where {@code ((} has turned out to open subshells. Trying each place once keeps parsing linear. */
    private final Set<Integer> notArithmetic = new TreeSet<>();

    WordParser(Source in, Parser parser) {
        this.in = in;
        this.parser = parser;
    }

    boolean seesWord() {
        return !Source.endsWord(in.peek()) || seesProcessSubstitution();
    }

    boolean seesProcessSubstitution() {
        return in.has(Feature.PROCESS_SUBSTITUTION) && (in.sees("<(") || in.sees(">("));
    }

    Word word() {
        in.skipBlanks();
        if (!seesWord()) {
            throw in.unexpected();
        } else if (seesProcessSubstitution()) {
            boolean isInput = in.next() == '<';
            in.next();
            return new Word(List.of(new Word.ProcessSubstitution(parser.substitutionBody(), isInput)));
        }
        return parts(Quoting.NONE, c -> Source.endsWord((char) c));
    }

    /** The right side of {@code =~}, in which parentheses and bars belong to the word. */
    Word regularExpression() {
        int[] open = {0};
        in.skipBlanks();
        return parts(Quoting.NONE, c -> {
            open[0] += c == '(' ? 1 : c == ')' ? -1 : 0;
            return open[0] < 0 || (open[0] == 0 && " \t\n;&".indexOf(c) >= 0);
        });
    }

    Word hereDocument() {
        return new Word(List.of(
                new Word.DoubleQuoted(parts(Quoting.HERE_DOCUMENT, c -> false).parts())));
    }

    /** Reads from just after {@code ((} to just after {@code ))}, or reads nothing if they do not pair up that way. */
    Optional<Word> arithmetic() {
        int start = in.position;
        if (!notArithmetic.contains(start)) {
            Word expression = arithmeticUntil(')');
            if (in.take("))")) {
                return Optional.of(expression);
            }
        }
        notArithmetic.add(start);
        in.position = start;
        return Optional.empty();
    }

    /** Stops before the closer, or an unmatched closing parenthesis or bracket. */
    Word arithmeticUntil(char closer) {
        int[] open = {0};
        return in.nested(() -> parts(Quoting.NONE, c -> {
            boolean closes = open[0] == 0 && c == closer;
            open[0] += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
            return closes || open[0] < 0;
        }));
    }

    Optional<Word.Assignment> assignment() {
        int start = in.position;
        String name = Names.isStart(in.peek()) ? in.takeWhile(Names::isPart) : "";
        boolean hasArrays = in.has(Feature.ARRAYS);
        Word subscript = name.isEmpty() || !hasArrays ? null : subscriptBeforeEquals();
        boolean appends = hasArrays && in.take("+=");
        if (name.isEmpty() || (!appends && !in.take("="))) {
            in.position = start;
            return Optional.empty();
        } else if (hasArrays && in.take("(")) {
            return Optional.of(new Word.Assignment(name, subscript, appends, Word.EMPTY, in.nested(this::elements)));
        }
        return Optional.of(
                new Word.Assignment(name, subscript, appends, seesWord() ? adjoiningWord() : Word.EMPTY, null));
    }

    private Word adjoiningWord() {
        return seesProcessSubstitution() ? word() : parts(Quoting.NONE, c -> Source.endsWord((char) c));
    }

    private @Nullable Word subscriptBeforeEquals() {
        if (in.peek() != '[') {
            return null;
        }
        int ahead = 0;
        for (int open = 0;
                ahead < MAX_SUBSCRIPT_LENGTH
                        && in.peek(ahead) != Source.END
                        && in.peek(ahead) != '\n'
                        && (ahead == 0 || open > 0);
                ahead++) {
            open += in.peek(ahead) == '[' ? 1 : in.peek(ahead) == ']' ? -1 : 0;
        }
        return in.peek(ahead) == '=' || (in.peek(ahead) == '+' && in.peek(ahead + 1) == '=') ? subscript() : null;
    }

    private Word subscript() {
        in.next();
        Word subscript = arithmeticUntil(']');
        if (!in.take("]")) {
            throw in.unclosed("]");
        }
        return subscript;
    }

    private List<Word.Element> elements() {
        List<Word.Element> elements = new ArrayList<>();
        for (parser.skipNewlines(); !in.take(")"); parser.skipNewlines()) {
            Word key = subscriptBeforeEquals();
            if (key != null && in.take("=")) {
                elements.add(new Word.Element(key, seesWord() ? adjoiningWord() : Word.EMPTY));
            } else {
                elements.add(new Word.Element(null, word()));
            }
        }
        return elements;
    }

    /** Asks about each unquoted character once, in order, and stops before the first that is accepted. */
    private Word parts(Quoting quoting, IntPredicate stop) {
        List<Word.Part> parts = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        while (!in.isAtEnd() && !stop.test(in.peek())) {
            char c = in.next();
            Word.Part part = c == '\\' && in.take("\n") ? null : special(c, quoting, literal);
            if (part != null) {
                flush(literal, parts);
                parts.add(part);
            }
        }
        flush(literal, parts);
        return new Word(parts);
    }

    private static void flush(StringBuilder literal, List<Word.Part> parts) {
        if (!literal.isEmpty()) {
            parts.add(new Word.Literal(literal.toString(), false));
            literal.setLength(0);
        }
    }

    /** The part that starts with this character. An ordinary character goes to the literal instead. */
    private Word.@Nullable Part special(char c, Quoting quoting, StringBuilder literal) {
        Word.Part part = switch (c) {
            case '\\' -> isEscapable(in.peek(), quoting) ? new Word.Literal(String.valueOf(in.next()), true) : null;
            case '\'' -> quoting == Quoting.NONE ? new Word.Literal(until('\'', false), true) : null;
            case '"' -> quoting == Quoting.HERE_DOCUMENT ? null : doubleQuoted();
            case '`' -> backquoted(quoting);
            case '$' -> dollar(quoting);
            default -> null;
        };
        if (part == null) {
            literal.append(c);
        }
        return part;
    }

    private static boolean isEscapable(char c, Quoting quoting) {
        return switch (quoting) {
            case NONE -> c != Source.END;
            case DOUBLE -> "$`\\\"".indexOf(c) >= 0;
            case OPERAND_IN_DOUBLE -> "$`\\\"}".indexOf(c) >= 0;
            case HERE_DOCUMENT -> "$`\\".indexOf(c) >= 0;
        };
    }

    private String until(char closer, boolean backslashEscapes) {
        int start = in.position;
        while (in.peek() != closer) {
            if (in.isAtEnd()) {
                throw in.unclosed(String.valueOf(closer));
            } else if (in.next() == '\\' && backslashEscapes) {
                in.next();
            }
        }
        return in.text.substring(start, in.position++);
    }

    private Word.Part doubleQuoted() {
        Word inner = in.nested(() -> parts(Quoting.DOUBLE, c -> c == '"'));
        if (!in.take("\"")) {
            throw in.unclosed("\"");
        }
        return new Word.DoubleQuoted(inner.parts());
    }

    private Word.Part backquoted(Quoting quoting) {
        String raw = until('`', true);
        StringBuilder script = new StringBuilder();
        for (int index = 0; index < raw.length(); index++) {
            boolean isEscape = raw.charAt(index) == '\\'
                    && index + 1 < raw.length()
                    && (quoting == Quoting.DOUBLE ? "$`\\\"" : "$`\\").indexOf(raw.charAt(index + 1)) >= 0;
            script.append(raw.charAt(isEscape ? ++index : index));
        }
        return new Word.CommandSubstitution(
                in.nestedList(() -> parser.within(script.toString()).all()));
    }

    private Word.@Nullable Part dollar(Quoting quoting) {
        if (in.take("((")) {
            Optional<Word> expression = arithmetic();
            if (expression.isPresent()) {
                return new Word.Arithmetic(expression.get());
            } else if (!in.dialect.isBash()) {
                throw in.unclosed("))");
            }
            in.position -= 2;
        }
        if (in.take("(")) {
            return new Word.CommandSubstitution(parser.substitutionBody());
        } else if (in.peek() == '[' && in.has(Feature.ARITHMETIC_COMMANDS)) {
            return new Word.Arithmetic(subscript());
        } else if (in.take("{")) {
            return in.nested(() -> braced(quoting));
        } else if (quoting == Quoting.NONE && in.has(Feature.ANSI_C_QUOTES) && in.take("'")) {
            Escapes escapes = in.dialect.isBash() ? Escapes.ANSI_C : Escapes.ASH_FORMAT;
            return new Word.Literal(escapes.apply(until('\'', true)).text(), true);
        } else if (quoting == Quoting.NONE && in.has(Feature.MORE_EXPANSIONS) && in.take("\"")) {
            return doubleQuoted();
        } else if (Names.isStart(in.peek())) {
            return Word.Parameter.named(in.takeWhile(Names::isPart));
        }
        return Names.isDigit(in.peek()) || SPECIAL_PARAMETERS.indexOf(in.peek()) >= 0
                ? Word.Parameter.named(String.valueOf(in.next()))
                : null;
    }

    private String operator() {
        for (Feature feature : List.of(Feature.MORE_EXPANSIONS, Feature.SUBSTRINGS)) {
            boolean isPosix = in.peek() == ':' && "-=?+".indexOf(in.peek(1)) >= 0;
            String operator = isPosix || !in.has(feature)
                    ? ""
                    : in.takeAny(feature == Feature.SUBSTRINGS ? SUBSTRING_OPERATORS : BASH_OPERATORS);
            if (!operator.isEmpty()) {
                return operator;
            }
        }
        return in.takeAny(OPERATORS);
    }

    private Word.Part braced(Quoting quoting) {
        int start = in.position - 2;
        String prefix = in.peek(1) == '}' ? "" : in.takeAny(List.of("#", "!"));
        String name =
                SPECIAL_PARAMETERS.indexOf(in.peek()) >= 0 ? String.valueOf(in.next()) : in.takeWhile(Names::isPart);
        Word subscript = in.peek() == '[' ? subscript() : null;
        String operator = prefix.equals("!") && (in.take("*") || (in.sees("@}") && in.take("@"))) ? "*" : operator();
        boolean isValid = !name.isEmpty()
                && (!operator.isEmpty() || in.peek() == '}')
                && (in.has(Feature.MORE_EXPANSIONS) || (subscript == null && !prefix.equals("!")));
        boolean givesValue = !operator.isEmpty() && "-=?+".indexOf(operator.charAt(operator.length() - 1)) >= 0;
        Quoting inner = quoting != Quoting.NONE && givesValue ? Quoting.OPERAND_IN_DOUBLE : Quoting.NONE;
        char separator = operator.startsWith("/") ? '/' : operator.equals(":") ? ':' : '}';
        Word operand = parts(inner, c -> c == '}' || c == separator);
        Word second = separator != '}' && in.take(String.valueOf(separator)) ? parts(inner, c -> c == '}') : null;
        if (!in.take("}")) {
            throw in.unclosed("}");
        }
        return isValid
                ? new Word.Parameter(prefix, name, subscript, operator, operand, second)
                : new Word.BadSubstitution(in.text.substring(start, in.position));
    }
}
