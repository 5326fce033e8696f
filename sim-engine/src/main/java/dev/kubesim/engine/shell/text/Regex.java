package dev.kubesim.engine.shell.text;

import com.google.common.collect.ImmutableSortedMap;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Regexes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** A user's regular expression, translated for RE2 so that it runs in linear time. There are no back-references. */
public final class Regex {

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
    private final Map<String, Integer> namedGroups;

    private Regex(String translated, int flags, Context context) {
        try {
            pattern = Regexes.compile(translated, flags, context);
        } catch (BadInputException e) {
            throw new BadInputException(
                    e.getCause() instanceof PatternSyntaxException syntax
                            ? "invalid regular expression: " + syntax.getDescription() + ": "
                                    + syntax.getPattern().replaceFirst("^\\(\\?[a-z]+\\)", "")
                            : String.valueOf(e.getMessage()),
                    e);
        }
        context.spend(pattern.programSize());
        this.context = context;
        this.costPerCharacter = 1 + pattern.programSize() / 16;
        this.namedGroups = ImmutableSortedMap.copyOf(pattern.namedGroups());
    }

    /** Matching is charged to the context. */
    public static Regex compile(String source, Dialect dialect, boolean ignoreCase, Context context) {
        return compile(source, dialect, ignoreCase, false, context);
    }

    public static Regex compile(
            String source, Dialect dialect, boolean ignoreCase, boolean multiline, Context context) {
        context.charge(50L * source.length());
        int flags = (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                | (multiline ? Pattern.MULTILINE : 0)
                | (dialect == Dialect.PERL ? 0 : Pattern.LONGEST_MATCH | Pattern.DOTALL);
        String translated = switch (dialect) {
            case FIXED -> Pattern.quote(source);
            case PERL -> source;
            default -> translate(source, dialect, context);
        };
        return new Regex(translated, flags, context);
    }

    public Matcher matcher(String text) {
        context.spendOnBytes(32 + (long) costPerCharacter * text.length());
        return Regexes.matcher(pattern, text, context);
    }

    public boolean isFoundIn(String text) {
        return matcher(text).find();
    }

    public int groupCount() {
        return pattern.groupCount();
    }

    public Map<String, Integer> namedGroups() {
        return namedGroups;
    }

    /** Replaces matches, counted from 1, as sed does: an empty match right after another match does not count. */
    public String replace(String text, IntPredicate chosen, Function<Matcher, String> replacement) {
        StringBuilder out = new StringBuilder();
        Matcher matcher = matcher(text);
        int copied = 0;
        int previousEnd = -1;
        int count = 0;
        while (Regexes.findNext(matcher, text)) {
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
        while (Regexes.findNext(matcher, text)) {
            context.spend(1);
            if (matcher.end() > matcher.start()) {
                pieces.add(text.substring(from, matcher.start()));
                from = matcher.end();
            }
        }
        pieces.add(text.substring(from));
        return pieces;
    }

    private static String translate(String source, Dialect dialect, Work work) {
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
                index = translateBracket(source, index, dialect, out, work);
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
            throw new NotSimulatedException("back-references in a regular expression are not simulated");
        }
        return switch (c) {
            case '<', '>' -> "\\b";
            case '`' -> "\\A";
            case '\'' -> "\\z";
            case 'w', 'W', 's', 'S', 'b', 'B', 'n', 't', 'r', 'f', 'v', 'x' -> "\\" + c;
            default -> Pattern.quote(String.valueOf(c));
        };
    }

    private static int translateBracket(String source, int open, Dialect dialect, StringBuilder out, Work work) {
        int close = CharacterClasses.endOfBracket(source, open, dialect == Dialect.AWK, work);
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
}
