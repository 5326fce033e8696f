package dev.kubesim.engine.shell.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.kubesim.engine.text.Texts;
import dev.kubesim.engine.text.Work;
import java.util.Optional;

/** The POSIX classes, such as {@code [:digit:]}, in the C locale. */
public final class CharacterClasses {
    private static final int MAX_BRACKET_LENGTH = 256;
    private static final CharMatcher UPPER = CharMatcher.inRange('A', 'Z');
    private static final CharMatcher LOWER = CharMatcher.inRange('a', 'z');
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final CharMatcher ALPHANUMERIC = UPPER.or(LOWER).or(DIGIT);
    private static final CharMatcher GRAPHIC = CharMatcher.inRange('!', '~');

    private static final ImmutableMap<String, CharMatcher> CLASSES = ImmutableMap.<String, CharMatcher>builder()
            .put("alnum", ALPHANUMERIC)
            .put("alpha", UPPER.or(LOWER))
            .put("blank", CharMatcher.anyOf(" \t"))
            .put("cntrl", CharMatcher.inRange('\0', '\037').or(CharMatcher.is('\177')))
            .put("digit", DIGIT)
            .put("graph", GRAPHIC)
            .put("lower", LOWER)
            .put("print", CharMatcher.inRange(' ', '~'))
            .put("punct", GRAPHIC.and(ALPHANUMERIC.negate()))
            .put("space", CharMatcher.anyOf(" \t\n\013\f\r"))
            .put("upper", UPPER)
            .put("xdigit", DIGIT.or(CharMatcher.anyOf("abcdefABCDEF")))
            .buildOrThrow();

    private CharacterClasses() {}

    public static Optional<CharMatcher> named(String name) {
        return Optional.ofNullable(CLASSES.get(name));
    }

    /** The index of the bracket that closes the expression opened at this index, or -1. */
    public static int endOfBracket(String text, int open, boolean backslashEscapes, Work work) {
        work.charge(6L * Math.min(MAX_BRACKET_LENGTH, text.length() - open));
        String pattern = text.substring(open, Texts.skip(text, open, MAX_BRACKET_LENGTH));
        int index = 1;
        index += pattern.startsWith("^", index) || (backslashEscapes && pattern.startsWith("!", index)) ? 1 : 0;
        index += pattern.startsWith("]", index) ? 1 : 0;
        int lastClassEnd = pattern.lastIndexOf(":]");
        while (index < pattern.length() && pattern.charAt(index) != ']') {
            int classEnd = index + 2 <= lastClassEnd && pattern.startsWith("[:", index)
                    ? pattern.indexOf(":]", index + 2)
                    : -1;
            index = classEnd >= 0 ? classEnd + 2 : index + (backslashEscapes && pattern.charAt(index) == '\\' ? 2 : 1);
        }
        return index < pattern.length() ? open + index : -1;
    }
}
