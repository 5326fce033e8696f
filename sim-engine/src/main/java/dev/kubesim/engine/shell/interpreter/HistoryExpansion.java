package dev.kubesim.engine.shell.interpreter;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.syntax.Parser;
import dev.kubesim.engine.shell.text.Numbers;
import dev.kubesim.engine.shell.text.Quotes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** bash's {@code !!}, {@code !$}, {@code !12}, {@code !kub:2:h} and {@code ^old^new}, for one command that was typed. */
final class HistoryExpansion {
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final CharMatcher OPERATOR = CharMatcher.anyOf(";&|<>()");
    private static final CharMatcher ENDS_EVENT =
            CharMatcher.whitespace().or(OPERATOR).or(CharMatcher.anyOf(":^$*%\"'`"));

    /** @param runs false after {@code :p} */
    record Result(String text, boolean runs) {}

    private final List<String> commands;
    private final int firstNumber;
    private final Interpreter shell;
    private final StringBuilder out = new StringBuilder();
    private String text = "";
    private int position;
    private boolean runs = true;

    HistoryExpansion(CommandHistory history, Interpreter shell) {
        this.commands = history.commands();
        this.firstNumber = history.firstNumber();
        this.shell = shell;
    }

    /** @throws BadInputException in bash's words */
    Result of(String typed) {
        text = typed.startsWith("^") ? "!!:s" + typed : typed;
        shell.context.charge(20L * text.length());
        char quote = 0;
        while (position < text.length()) {
            char c = text.charAt(position);
            if (c == '\\' && quote != '\'') {
                copyTo(position + 2);
            } else if (c == '#'
                    && quote == 0
                    && (position == 0 || CharMatcher.whitespace().matches(text.charAt(position - 1)))) {
                copyTo(endOfLine(position));
            } else if (c == '!' && quote != '\'' && startsEvent(quote)) {
                out.append(reference());
                Text.checkLength(out.length());
            } else {
                quote = c == quote ? 0 : quote == 0 && (c == '\'' || c == '"') ? c : quote;
                copyTo(position + 1);
                if (c == '\n' && quote == 0) {
                    copyHereDocuments();
                }
            }
        }
        return new Result(out.toString(), runs);
    }

    /** The parser says where they end. It is asked only while something may be left to expand. */
    private void copyHereDocuments() {
        while (text.indexOf('!', position) >= 0 && out.indexOf("<<") >= 0 && isInHereDocument()) {
            copyTo(endOfLine(position) + 1);
        }
    }

    private boolean isInHereDocument() {
        return shell.parser(out.toString(), 0, 1).ending() == Parser.Ending.IN_DOCUMENT;
    }

    /** Not in {@code != }, {@code "done!"}, {@code $!}, {@code ${!x}} or {@code [!a]}. */
    private boolean startsEvent(char quote) {
        char next = peek(1);
        String before = text.substring(Math.max(0, position - 2), position);
        return !CharMatcher.whitespace().or(OPERATOR).or(CharMatcher.is('=')).matches(next)
                && next != quote
                && !before.endsWith("$")
                && !before.equals("${")
                && !(before.endsWith("[") && text.indexOf(']', position) >= 0);
    }

    private String reference() {
        int start = position++;
        String event = event();
        if (event == null) {
            throw new BadInputException(text.substring(start, position) + ": event not found");
        }
        shell.context.charge(20L * event.length());
        String chosen = words(event);
        while (peek(0) == ':' && Character.isLetter(peek(1))) {
            chosen = modify(chosen);
        }
        return chosen;
    }

    private @Nullable String event() {
        if (take("!") || "^$*:".indexOf(peek(0)) >= 0) {
            return Iterables.getLast(commands, null);
        } else if (take("#")) {
            return out.toString();
        } else if (take("?")) {
            String part = takeWhile(CharMatcher.noneOf("?\n"));
            take("?");
            return latest(command -> command.contains(part));
        } else if (DIGIT.matches(peek(0)) || (peek(0) == '-' && DIGIT.matches(peek(1)))) {
            long index = take("-") ? commands.size() - number() : number() - firstNumber;
            return index >= 0 && index < commands.size() ? commands.get((int) index) : null;
        }
        String prefix = takeWhile(ENDS_EVENT.negate());
        return prefix.isEmpty() ? null : latest(command -> command.startsWith(prefix));
    }

    private @Nullable String latest(Predicate<String> test) {
        shell.context.charge(commands.stream().mapToLong(String::length).sum());
        return Lists.reverse(commands).stream().filter(test).findFirst().orElse(null);
    }

    /** {@code :2}, {@code :1-3}, {@code :2*}, {@code :-2}, {@code ^}, {@code $} or {@code *}; without one, all of it. */
    private String words(String event) {
        int start = position;
        if ("^$*".indexOf(peek(0)) < 0 && !(peek(0) == ':' && "0123456789^$*-".indexOf(peek(1)) >= 0 && take(":"))) {
            return event;
        }
        List<String> words = split(event);
        int last = words.size() - 1;
        if (take("*")) {
            return words.stream().skip(1).collect(Collectors.joining(" "));
        }
        long from = peek(0) == '-' ? 0 : bound(last, 0);
        long to = take("*") ? last : take("-") ? bound(last, last - 1) : from;
        if (from < 0 || from > to || to > last) {
            throw new BadInputException(text.substring(start, position) + ": bad word specifier");
        }
        return String.join(" ", words.subList((int) from, (int) to + 1));
    }

    private long bound(int last, int absent) {
        return take("^") ? 1 : take("$") ? last : DIGIT.matches(peek(0)) ? number() : absent;
    }

    private String modify(String chosen) {
        int start = position++;
        boolean isGlobal = take("g") || take("a");
        char letter = text.charAt(Math.min(position++, text.length() - 1));
        int slash = chosen.lastIndexOf('/');
        int dot = chosen.lastIndexOf('.');
        runs &= letter != 'p';
        return switch (letter) {
            case 'p' -> chosen;
            case 'h' -> slash < 0 ? chosen : chosen.substring(0, slash);
            case 't' -> chosen.substring(slash + 1);
            case 'r' -> dot < 0 ? chosen : chosen.substring(0, dot);
            case 'e' -> chosen.substring(Math.max(0, dot));
            case 'q' -> Quotes.single(chosen);
            case 's' -> substitute(chosen, isGlobal, start);
            case 'x', '&', 'G' ->
                throw new NotSimulatedException("the history modifier " + letter + " is not simulated");
            default -> throw new BadInputException(letter + ": unrecognized history modifier");
        };
    }

    private String substitute(String chosen, boolean isGlobal, int start) {
        String delimiter = String.valueOf(peek(0));
        CharMatcher within = CharMatcher.noneOf(delimiter + "\n");
        take(delimiter);
        String old = takeWhile(within);
        String replacement =
                peek(0) != '\n' && take(delimiter) ? takeWhile(within).replace("&", old) : "";
        if (peek(0) != '\n') {
            take(delimiter);
        }
        int at = old.isEmpty() ? -1 : chosen.indexOf(old);
        if (at < 0) {
            throw new BadInputException(text.substring(start, position) + ": substitution failed");
        }
        Text.checkLength((long) (isGlobal ? chosen.length() / old.length() : 1) * replacement.length());
        return isGlobal
                ? chosen.replace(old, replacement)
                : chosen.substring(0, at) + replacement + chosen.substring(at + old.length());
    }

    /** Into words and operators. Quotes and substitutions stay within their word. */
    private static List<String> split(String command) {
        List<String> words = new ArrayList<>();
        for (int start = 0; start < command.length(); ) {
            char first = command.charAt(start);
            int end = CharMatcher.whitespace().matches(first) ? start + 1 : endOfWord(command, start);
            if (!CharMatcher.whitespace().matches(first)) {
                words.add(command.substring(start, end));
            }
            start = end;
        }
        return words;
    }

    private static int endOfWord(String command, int start) {
        if (OPERATOR.matches(command.charAt(start))) {
            return start + (command.startsWith(String.valueOf(command.charAt(start)), start + 1) ? 2 : 1);
        }
        char quote = 0;
        int depth = 0;
        for (int index = start; index < command.length(); index++) {
            char c = command.charAt(index);
            if (c == '\\' && quote != '\'') {
                index++;
            } else if (quote != 0 || c == '\'' || c == '"' || c == '`') {
                quote = quote == 0 ? c : c == quote ? 0 : quote;
            } else if (c == '(' && (depth > 0 || command.charAt(index - 1) == '$')) {
                depth++;
            } else if (depth > 0) {
                depth -= c == ')' ? 1 : 0;
            } else if (CharMatcher.whitespace().or(OPERATOR).matches(c)) {
                return index;
            }
        }
        return command.length();
    }

    private long number() {
        return Numbers.integer(takeWhile(DIGIT)).orElse(Integer.MAX_VALUE);
    }

    private char peek(int ahead) {
        return position + ahead < text.length() ? text.charAt(position + ahead) : '\n';
    }

    private boolean take(String expected) {
        boolean found = text.startsWith(expected, position);
        position += found ? expected.length() : 0;
        return found;
    }

    private String takeWhile(CharMatcher accepted) {
        int start = position;
        int end = accepted.negate().indexIn(text, start);
        position = end < 0 ? text.length() : end;
        return text.substring(start, position);
    }

    private int endOfLine(int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private void copyTo(int end) {
        int last = Math.min(end, text.length());
        out.append(text, position, last);
        position = last;
    }
}
