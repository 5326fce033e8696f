package dev.kubesim.engine.shell.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** A pattern of {@code *}, {@code ?} and {@code [...]}. It follows every alternative at once, so it never backtracks. */
public final class Glob {

    private record Token(IntPredicate accepted, boolean repeats, int nanos) {}

    private static final boolean[] SPECIAL = new boolean[128];

    static {
        "\\*?[]^$.+(){}|".chars().forEach(c -> SPECIAL[c] = true);
    }

    private final List<Token> tokens = new ArrayList<>();
    private final Context context;

    /** Matching is charged to the context. */
    public Glob(String pattern, Context context) {
        this.context = context;
        context.spendOnBytes(8L * pattern.length());
        context.charge(40L * pattern.length());
        for (int index = 0; index < pattern.length(); index++) {
            char c = pattern.charAt(index);
            int close = c == '[' ? CharacterClasses.endOfBracket(pattern, index, true, context) : -1;
            if (close > 0) {
                CharMatcher members = bracket(pattern.substring(index + 1, close));
                tokens.add(new Token(
                        other -> members.matches(
                                Character.isBmpCodePoint(other) ? (char) other : Character.lowSurrogate(other)),
                        false,
                        10 + 5 * (close - index)));
                index = close;
            } else if (c == '*' || c == '?') {
                tokens.add(new Token(other -> true, c == '*', 10));
            } else {
                int literal = pattern.codePointAt(c == '\\' && index + 1 < pattern.length() ? ++index : index);
                index += Character.charCount(literal) - 1;
                tokens.add(new Token(other -> other == literal, false, 10));
            }
        }
    }

    public static boolean hasWildcard(String pattern, Work work) {
        for (int index = 0; index < pattern.length(); index++) {
            char c = pattern.charAt(index);
            if (c == '*' || c == '?' || (c == '[' && CharacterClasses.endOfBracket(pattern, index, true, work) > 0)) {
                return true;
            }
            index += c == '\\' ? 1 : 0;
        }
        return false;
    }

    /** Puts a backslash before each character that is special in a glob or in an extended regular expression. */
    public static void appendQuoted(CharSequence text, StringBuilder out) {
        int copied = 0;
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            if (c < SPECIAL.length && SPECIAL[c]) {
                out.append(text, copied, index).append('\\');
                copied = index;
            }
        }
        out.append(copied == 0 ? text : text.subSequence(copied, text.length()));
    }

    public static String unquote(String pattern) {
        if (pattern.indexOf('\\') < 0) {
            return pattern;
        }
        StringBuilder out = new StringBuilder();
        for (int index = 0; index < pattern.length(); index++) {
            out.append(pattern.charAt(pattern.charAt(index) == '\\' && index + 1 < pattern.length() ? ++index : index));
        }
        return out.toString();
    }

    public boolean matches(String text) {
        return lengthAt(text, 0, true) == text.length();
    }

    /** The length of the longest or shortest match that starts at the index, or -1. */
    public int lengthAt(String text, int start, boolean longest) {
        return match(tokens, text.length() - start, offset -> text.codePointAt(start + offset), longest);
    }

    /** The length of the longest or shortest match that ends with the text, or -1. */
    public int lengthAtEnd(String text, boolean longest) {
        return match(
                Lists.reverse(tokens), text.length(), offset -> text.codePointBefore(text.length() - offset), longest);
    }

    private int match(List<Token> order, int length, java.util.function.IntUnaryOperator characterAt, boolean longest) {
        BitSet states = new BitSet();
        BitSet following = new BitSet();
        states.set(0);
        int found = -1;
        for (int offset = 0, c;
                offset <= length && !states.isEmpty() && (longest || found < 0);
                offset += Character.charCount(c)) {
            c = offset < length ? characterAt.applyAsInt(offset) : 0;
            context.charge(30 + states.length() / 16);
            for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
                context.spendOnBytes(2);
                context.charge(state < order.size() ? order.get(state).nanos() : 0);
                if (state == order.size()) {
                    found = offset;
                } else if (order.get(state).repeats()) {
                    states.set(state + 1);
                    following.set(state);
                } else if (offset < length && order.get(state).accepted().test(c)) {
                    following.set(state + 1);
                }
            }
            states.clear();
            states.or(following);
            following.clear();
        }
        return found;
    }

    private static CharMatcher bracket(String body) {
        boolean isNegated = body.startsWith("!") || body.startsWith("^");
        CharMatcher accepted = CharMatcher.none();
        for (int index = isNegated ? 1 : 0; index < body.length(); index++) {
            int classEnd = body.startsWith("[:", index) ? body.indexOf(":]", index + 2) : -1;
            if (classEnd >= 0) {
                accepted = accepted.or(CharacterClasses.named(body.substring(index + 2, classEnd))
                        .orElse(CharMatcher.none()));
                index = classEnd + 1;
                continue;
            }
            char low = body.charAt(body.charAt(index) == '\\' && index + 1 < body.length() ? ++index : index);
            char high = low;
            if (index + 2 < body.length() && body.charAt(index + 1) == '-') {
                index += 2;
                high = body.charAt(index);
            }
            accepted = low <= high ? accepted.or(CharMatcher.inRange(low, high)) : accepted;
        }
        return isNegated ? accepted.negate() : accepted;
    }
}
