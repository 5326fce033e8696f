package dev.kubesim.engine.model;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Compiles the regular expressions that users write in Go's syntax, within a limit on their size. */
public final class Regexes {
    /** About the number of states. Counted repetitions are unrolled, so nested ones multiply. */
    public static final int MAX_SIZE = 100_000;

    private static final int MAX_NESTING = 100;
    private static final long CACHED_STATES = 2_000_000;
    private static final Pattern COUNT = Pattern.compile("\\{(?:\\d{1,4},)?(\\d{1,4}),?}");
    private static final Cache<String, Pattern> COMPILED = CacheBuilder.newBuilder()
            .maximumWeight(CACHED_STATES)
            .weigher((String regex, Pattern pattern) -> regex.length() + pattern.programSize() + 100)
            .build();

    private Regexes() {}

    /** @throws BadInputException with Go's "error parsing regexp: ..." */
    public static Pattern compile(String regex) {
        Pattern pattern = COMPILED.getIfPresent(regex);
        if (pattern == null) {
            requireSmall(regex);
            try {
                pattern = Pattern.compile(regex);
            } catch (PatternSyntaxException e) {
                throw new BadInputException(String.valueOf(e.getMessage()), e);
            }
            COMPILED.put(regex, pattern);
        }
        return pattern;
    }

    /** The size must be known before compiling, which is what would exhaust the memory. */
    private static void requireSmall(String regex) {
        Deque<Long> enclosing = new ArrayDeque<>();
        long size = 0;
        long lastAtom = 0;
        for (int index = 0; index < regex.length(); index++) {
            char c = regex.charAt(index);
            Matcher count =
                    c == '{' ? COUNT.matcher(regex.substring(index, Math.min(regex.length(), index + 11))) : null;
            if (count != null && count.lookingAt()) {
                long times = Math.max(1, Long.parseLong(count.group(1)));
                size += lastAtom * (times - 1);
                lastAtom *= times;
                index += count.end() - 1;
            } else if (c == '(') {
                enclosing.push(size);
            } else if (c == ')' && !enclosing.isEmpty()) {
                lastAtom = ++size - enclosing.pop();
            } else {
                index = endOfAtom(regex, index);
                lastAtom = "*+?".indexOf(c) < 0 ? 1 : lastAtom;
                size++;
            }
            if (size > MAX_SIZE || enclosing.size() > MAX_NESTING) {
                throw new BadInputException("error parsing regexp: expression too large: the limits are " + MAX_SIZE
                        + " states and " + MAX_NESTING + " levels");
            }
        }
    }

    /** An escape, a quotation or a class is one atom, whatever brackets it holds. */
    private static int endOfAtom(String regex, int start) {
        if (regex.startsWith("\\Q", start)) {
            int end = regex.indexOf("\\E", start);
            return end < 0 ? regex.length() : end + 1;
        } else if (regex.charAt(start) != '[') {
            return regex.charAt(start) == '\\' ? start + 1 : start;
        }
        int index = regex.startsWith("[^", start) ? start + 2 : start + 1;
        do {
            int namedEnd = regex.startsWith("[:", index) ? regex.indexOf(":]", index) : -1;
            index = namedEnd >= 0 ? namedEnd + 2 : index + (regex.startsWith("\\", index) ? 2 : 1);
        } while (index < regex.length() && regex.charAt(index) != ']');
        return index;
    }
}
