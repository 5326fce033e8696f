package dev.kubesim.engine.shell.text;

import com.google.common.collect.ImmutableSortedMap;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.kubesim.engine.model.BadInputException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** A user's regular expression, translated for RE2 so that it runs in linear time. There are no back-references. */
public final class Regex {
    private static final int MAX_PROGRAM_SIZE = 5000;
    private static final int MAX_NESTING = 50;

    public enum Dialect {
        BASIC,
        EXTENDED,
        /** As {@link #EXTENDED}, but a backslash escapes within brackets too. */
        AWK,
        FIXED,
        PERL
    }

    private final Pattern pattern;
    private final Context context;
    private final int costPerCharacter;

    private Regex(String translated, int flags, Context context) {
        long size = programSize(translated);
        context.spend((int) size);
        this.context = context;
        this.costPerCharacter = 1 + (int) size / 16;
        try {
            pattern = Pattern.compile(translated, flags);
        } catch (PatternSyntaxException e) {
            throw new BadInputException("invalid regular expression: " + e.getDescription() + ": " + e.getPattern(), e);
        }
    }

    /** Matching is charged to the context. */
    public static Regex compile(String source, Dialect dialect, boolean ignoreCase, Context context) {
        return compile(source, dialect, ignoreCase, false, context);
    }

    public static Regex compile(
            String source, Dialect dialect, boolean ignoreCase, boolean multiline, Context context) {
        int flags = (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                | (multiline ? Pattern.MULTILINE : 0)
                | (dialect == Dialect.PERL ? 0 : Pattern.LONGEST_MATCH | Pattern.DOTALL);
        String translated = switch (dialect) {
            case FIXED -> Pattern.quote(source);
            case PERL -> source;
            default -> translate(source, dialect);
        };
        return new Regex(translated, flags, context);
    }

    public Matcher matcher(String text) {
        context.spendOnBytes(32 + (long) costPerCharacter * text.length());
        return pattern.matcher(text);
    }

    public boolean isFoundIn(String text) {
        return matcher(text).find();
    }

    public int groupCount() {
        return pattern.groupCount();
    }

    public Map<String, Integer> namedGroups() {
        return ImmutableSortedMap.copyOf(pattern.namedGroups());
    }

    /** Replaces matches, counted from 1, as sed does: an empty match right after another match does not count. */
    public String replace(String text, IntPredicate chosen, Function<Matcher, String> replacement) {
        StringBuilder out = new StringBuilder();
        Matcher matcher = matcher(text);
        int copied = 0;
        int previousEnd = -1;
        int count = 0;
        while (matcher.find()) {
            context.spend(1);
            if (matcher.end() != previousEnd && chosen.test(++count)) {
                out.append(text, copied, matcher.start()).append(replacement.apply(matcher));
                Text.checkLength(out.length());
                copied = matcher.end();
            }
            previousEnd = matcher.end();
        }
        return out.append(text, copied, text.length()).toString();
    }

    /** The pieces between matches that are not empty. */
    public List<String> split(String text) {
        List<String> pieces = new ArrayList<>();
        Matcher matcher = matcher(text);
        int from = 0;
        while (matcher.find()) {
            context.spend(1);
            if (matcher.end() > matcher.start()) {
                pieces.add(text.substring(from, matcher.start()));
                from = matcher.end();
            }
        }
        pieces.add(text.substring(from));
        return pieces;
    }

    private static String translate(String source, Dialect dialect) {
        boolean isBasic = dialect == Dialect.BASIC;
        StringBuilder out = new StringBuilder();
        boolean atStart = true;
        for (int index = 0; index < source.length(); index++) {
            char c = source.charAt(index);
            boolean isEscaped = c == '\\';
            if (isEscaped && ++index == source.length()) {
                throw new BadInputException("Trailing backslash");
            }
            c = source.charAt(index);
            boolean isOperator =
                    "(){}|+?".indexOf(c) >= 0 ? isEscaped == isBasic : !isEscaped && ".*^$[".indexOf(c) >= 0;
            if (isOperator && c == '[') {
                index = translateBracket(source, index, dialect, out);
            } else if (isOperator && !isLiteralHere(source, index, atStart, isBasic)) {
                out.append(c).append(c == '{' && source.startsWith(",", index + 1) ? "0" : "");
            } else {
                out.append(isEscaped ? escape(c) : Pattern.quote(String.valueOf(c)));
            }
            atStart = isOperator && (c == '(' || c == '|' || (c == '^' && atStart));
        }
        return out.toString();
    }

    private static boolean isLiteralHere(String source, int index, boolean atStart, boolean isBasic) {
        return switch (source.charAt(index)) {
            case '*', '+', '?', '{' -> atStart;
            case '^' -> isBasic && !atStart;
            case '$' ->
                isBasic
                        && index + 1 < source.length()
                        && !source.startsWith("\\)", index + 1)
                        && !source.startsWith("\\|", index + 1);
            default -> false;
        };
    }

    private static String escape(char c) {
        if (c >= '1' && c <= '9') {
            throw new BadInputException("back-references in a regular expression are not supported");
        }
        return switch (c) {
            case '<', '>' -> "\\b";
            case '`' -> "\\A";
            case '\'' -> "\\z";
            case 'w', 'W', 's', 'S', 'b', 'B', 'n', 't', 'r', 'f', 'v', 'x' -> "\\" + c;
            default -> Pattern.quote(String.valueOf(c));
        };
    }

    private static int translateBracket(String source, int open, Dialect dialect, StringBuilder out) {
        int close = CharacterClasses.endOfBracket(source, open, dialect == Dialect.AWK);
        if (close < 0) {
            throw new BadInputException("Unmatched [, [^, [:, [., or [=");
        }
        for (int index = open; index <= close; index++) {
            char c = source.charAt(index);
            boolean isLiteralBackslash =
                    c == '\\' && dialect != Dialect.AWK && "ntr".indexOf(source.charAt(index + 1)) < 0;
            out.append(c).append(isLiteralBackslash ? "\\" : "");
        }
        return close;
    }

    /** RE2 unrolls counted repeats, so nested ones must be refused before it tries. */
    private static long programSize(String translated) {
        Deque<Long> enclosing = new ArrayDeque<>();
        long size = 0;
        long last = 1;
        for (int index = 0; index < translated.length(); index++) {
            char c = translated.charAt(index);
            if (c == '(') {
                enclosing.push(size);
                size = 0;
            } else if (c == ')' && !enclosing.isEmpty()) {
                last = size + 1;
                size = enclosing.pop() + last;
            } else if (c == '{') {
                long repeats = Math.max(1, largestCount(translated, index + 1));
                size += last * (repeats - 1);
                last *= repeats;
            } else if ("*+?}0123456789,".indexOf(c) < 0) {
                index = c == '['
                        ? Math.max(index, CharacterClasses.endOfBracket(translated, index, true))
                        : c == '\\' ? index + 1 : index;
                last = 1;
                size++;
            } else {
                size++;
            }
            if (size > MAX_PROGRAM_SIZE || enclosing.size() > MAX_NESTING) {
                throw new BadInputException(
                        "the regular expression is too large (the limit is " + MAX_PROGRAM_SIZE + " states)");
            }
        }
        return size;
    }

    private static long largestCount(String text, int from) {
        long largest = 0;
        long count = 0;
        for (int index = from;
                index < text.length() && "0123456789,".indexOf(text.charAt(index)) >= 0 && largest <= MAX_PROGRAM_SIZE;
                index++) {
            count = text.charAt(index) == ',' ? 0 : count * 10 + text.charAt(index) - '0';
            largest = Math.max(largest, count);
        }
        return largest;
    }
}
