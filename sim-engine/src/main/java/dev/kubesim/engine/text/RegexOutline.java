package dev.kubesim.engine.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What RE2 would make of an expression. It must be known before compiling, which is what would do the damage. */
final class RegexOutline {
    private static final int MAX_STATES = 100_000;
    private static final int MAX_LENGTH = 16_384;
    private static final int MAX_NESTING = 100;

    /** RE2 follows choices, and finds what alternatives have in common, by recursion. */
    private static final int MAX_CHOICES = 2000;

    private static final int MAX_ALTERNATIVE = 1000;
    private static final int NO_BAR = Integer.MAX_VALUE;

    /** RE2 never ends its round of these letters' other cases. */
    private static final int FIRST_UNFOLDABLE = 0x1C80;

    private static final int LAST_UNFOLDABLE = 0x1C88;
    private static final int LAST_FOLDED = 0x1044F;

    private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,4})(?:,(\\d{0,4}))?}");
    private static final Pattern HEXADECIMAL = Pattern.compile("\\\\x\\{0*(\\p{XDigit}{1,6})}");
    private static final Pattern FOLDING_FLAG = Pattern.compile("\\(\\?[msU]*+i");

    /** Counted repetitions are unrolled, so nested ones multiply both counts. */
    private record Size(long states, long choices) {
        Size plus(Size other, long times) {
            return new Size(states + other.states * times, choices + other.choices * times);
        }
    }

    /** What held outside a group that is still open. */
    private record Group(Size before, int atomsAtBar) {}

    private static final Size CHARACTER = new Size(1, 0);
    private static final Size CHOICE = new Size(1, 1);

    private final String regex;
    private final boolean folds;
    private Size size = new Size(0, 0);
    private long nanos;
    private int index;

    /** @throws BadInputException if the expression must not be compiled */
    RegexOutline(String regex, boolean ignoresCase) {
        this.regex = regex;
        require(regex.length() <= MAX_LENGTH);
        this.folds = ignoresCase || FOLDING_FLAG.matcher(regex).find();
        Deque<Group> enclosing = new ArrayDeque<>();
        Size last = CHARACTER;
        int atoms = 0;
        int atomsAtBar = NO_BAR;
        while (index < regex.length()) {
            char c = regex.charAt(index);
            Matcher count = c == '{' ? at(COUNT) : null;
            if (count != null) {
                last = repeat(last, count);
            } else if (c == '(') {
                index++;
                enclosing.push(new Group(size, atomsAtBar));
                atomsAtBar = NO_BAR;
                size = size.plus(CHOICE, 1);
            } else if (c == ')' && !enclosing.isEmpty()) {
                index++;
                size = size.plus(CHOICE, 1);
                last = size.plus(enclosing.element().before(), -1);
                atomsAtBar = enclosing.pop().atomsAtBar();
            } else {
                last = atom();
                size = size.plus(last, 1);
                atoms++;
                atomsAtBar = c == '|' ? atoms : atomsAtBar;
            }
            require(size.states() <= MAX_STATES
                    && size.choices() <= MAX_CHOICES
                    && enclosing.size() <= MAX_NESTING
                    && atoms - atomsAtBar <= MAX_ALTERNATIVE);
        }
    }

    /** RE2 copies a literal for each character that it adds to it. */
    long nanosToCompile() {
        return 5000 + nanos + 150 * size.states() + regex.length() * (400L + regex.length() / 4);
    }

    private Size repeat(Size last, Matcher count) {
        String most = count.group(2);
        long times =
                Math.max(1, Math.max(Long.parseLong(count.group(1)), most == null ? 0 : Long.parseLong("0" + most)));
        Size repeated = new Size(
                last.states() * times,
                last.choices() * times + (most == null && !count.group(1).equals("0") ? 0 : 1));
        size = size.plus(last, -1).plus(repeated, 1);
        return repeated;
    }

    /** An escape or a class is one state, whatever brackets it holds. */
    private Size atom() {
        int start = index;
        if (regex.startsWith("\\Q", start)) {
            int end = regex.indexOf("\\E", start);
            for (index += 2; index < (end < 0 ? regex.length() : end); index++) {
                fold(regex.charAt(index), regex.charAt(index));
            }
            index += 2;
            return new Size(index - start, 0);
        } else if (regex.charAt(start) == '[') {
            characterClass();
            return CHARACTER;
        }
        int c = character();
        fold(c, c);
        boolean isAssertion = regex.charAt(start) == '\\' && "bBAz".indexOf(regex.charAt(index - 1)) >= 0;
        return isAssertion || "*+?|^$".indexOf(regex.charAt(start)) >= 0 ? CHOICE : CHARACTER;
    }

    private void characterClass() {
        index += regex.startsWith("[^", index) ? 2 : 1;
        for (boolean isFirst = true;
                index < regex.length() && (isFirst || regex.charAt(index) != ']');
                isFirst = false) {
            int namedEnd = regex.startsWith("[:", index) ? regex.indexOf(":]", index) : -1;
            if (namedEnd >= 0) {
                index = namedEnd + 2;
                continue;
            }
            int low = character();
            boolean isRange = low >= 0
                    && regex.startsWith("-", index)
                    && index + 1 < regex.length()
                    && regex.charAt(index + 1) != ']';
            index += isRange ? 1 : 0;
            fold(low, isRange ? character() : low);
        }
        index++;
    }

    /** Reads one character or escape. A class such as {@code \d} gives -1; other escapes give at most their value. */
    private int character() {
        Matcher hexadecimal = regex.startsWith("\\x{", index) ? at(HEXADECIMAL) : null;
        if (hexadecimal != null) {
            return Integer.parseInt(hexadecimal.group(1), 16);
        }
        boolean isEscape = regex.charAt(index) == '\\' && index + 1 < regex.length();
        int c = regex.codePointAt(isEscape ? ++index : index);
        index += Character.charCount(c);
        nanos += isEscape && (c == 'p' || c == 'P') ? 100_000 : 0;
        return isEscape && "dDsSwWpP".indexOf(c) >= 0 ? -1 : c;
    }

    private void fold(int low, int high) {
        if (!folds) {
            return;
        } else if (low <= LAST_UNFOLDABLE && high >= FIRST_UNFOLDABLE) {
            throw new BadInputException("error parsing regexp: ignoring case is not supported for U+1C80 to U+1C88");
        }
        nanos += 30L * Math.max(0, Math.min(high, LAST_FOLDED) - low);
    }

    /** Takes what matches here, if anything does. */
    private @Nullable Matcher at(Pattern pattern) {
        Matcher matcher = pattern.matcher(regex).region(index, regex.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        index = matcher.end();
        return matcher;
    }

    private static void require(boolean isSmallEnough) {
        if (!isSmallEnough) {
            throw new BadInputException("error parsing regexp: expression too large: the limits are " + MAX_STATES
                    + " states, " + MAX_LENGTH + " characters, " + MAX_CHOICES + " groups and choices, "
                    + MAX_ALTERNATIVE
                    + " characters in an alternative and " + MAX_NESTING + " levels");
        }
    }
}
