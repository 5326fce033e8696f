package dev.kubesim.engine.shell.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.kubesim.engine.shell.process.Context;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A pattern of {@code *}, {@code ?} and {@code [...]}. It follows every alternative at once, so it never backtracks. */
public final class Glob {

    private record Token(CharMatcher accepted, boolean repeats) {}

    private final List<Token> tokens = new ArrayList<>();
    private final Context context;

    /** Matching is charged to the context. */
    public Glob(String pattern, Context context) {
        this.context = context;
        for (int index = 0; index < pattern.length(); index++) {
            char c = pattern.charAt(index);
            int close = c == '[' ? CharacterClasses.endOfBracket(pattern, index, true) : -1;
            if (close > 0) {
                tokens.add(new Token(bracket(pattern.substring(index + 1, close)), false));
                index = close;
            } else if (c == '*' || c == '?') {
                tokens.add(new Token(CharMatcher.any(), c == '*'));
            } else {
                tokens.add(new Token(
                        CharMatcher.is(c == '\\' && index + 1 < pattern.length() ? pattern.charAt(++index) : c),
                        false));
            }
        }
        context.spendOnBytes(8L * pattern.length());
    }

    public static boolean hasWildcard(String pattern) {
        for (int index = 0; index < pattern.length(); index++) {
            char c = pattern.charAt(index);
            if (c == '*' || c == '?' || (c == '[' && CharacterClasses.endOfBracket(pattern, index, true) > 0)) {
                return true;
            }
            index += c == '\\' ? 1 : 0;
        }
        return false;
    }

    /** Puts a backslash before each character that is special in a glob or in an extended regular expression. */
    public static void appendQuoted(CharSequence text, StringBuilder out) {
        text.chars()
                .forEach(c -> out.append("\\*?[]^$.+(){}|".indexOf(c) >= 0 ? "\\" : "")
                        .append((char) c));
    }

    public static String unquote(String pattern) {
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
        return match(tokens, text.length() - start, offset -> text.charAt(start + offset), longest);
    }

    /** The length of the longest or shortest match that ends with the text, or -1. */
    public int lengthAtEnd(String text, boolean longest) {
        return match(Lists.reverse(tokens), text.length(), offset -> text.charAt(text.length() - 1 - offset), longest);
    }

    private int match(List<Token> order, int length, java.util.function.IntUnaryOperator characterAt, boolean longest) {
        BitSet states = new BitSet();
        BitSet following = new BitSet();
        states.set(0);
        int found = -1;
        for (int offset = 0; offset <= length && !states.isEmpty() && (longest || found < 0); offset++) {
            for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
                context.spendOnBytes(2);
                if (state == order.size()) {
                    found = offset;
                } else if (order.get(state).repeats()) {
                    states.set(state + 1);
                    following.set(state);
                } else if (offset < length
                        && order.get(state).accepted().matches((char) characterAt.applyAsInt(offset))) {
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
