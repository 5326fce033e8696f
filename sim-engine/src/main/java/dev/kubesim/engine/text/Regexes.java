package dev.kubesim.engine.text;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** Compiles and runs the regular expressions that users write in Go's syntax, and charges for both. */
public final class Regexes {
    private static final long CACHED_STATES = 2_000_000;

    private record Source(String regex, int flags) {}

    private record Compiled(Pattern pattern, RegexOutline outline) {}

    private static final Cache<Source, Compiled> COMPILED = CacheBuilder.newBuilder()
            .maximumWeight(CACHED_STATES)
            .weigher((Source source, Compiled compiled) ->
                    source.regex().length() + compiled.pattern().programSize() + 100)
            .build();

    private Regexes() {}

    public static Pattern compile(String regex, Work work) {
        return compile(regex, 0, work);
    }

    /**
     * @param flags those of {@link Pattern}
     * @throws BadInputException with Go's "error parsing regexp: ..."
     */
    public static Pattern compile(String regex, int flags, Work work) {
        work.charge(100L + regex.length());
        Source source = new Source(regex, flags);
        Compiled known = COMPILED.getIfPresent(source);
        RegexOutline outline = known != null ? known.outline() : outline(regex, flags, work);
        work.chargeOnce(source, outline.nanosToCompile());
        if (known != null) {
            return known.pattern();
        }
        try {
            Pattern pattern = Pattern.compile(regex, flags);
            COMPILED.put(source, new Compiled(pattern, outline));
            return pattern;
        } catch (PatternSyntaxException e) {
            // A failure is never cached, so it costs as much each time.
            work.charge(outline.nanosToCompile());
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Every character that the matcher reads is charged, however often a repeated search reads it again. */
    public static Matcher matcher(Pattern pattern, String text, Work work) {
        work.charge(300L + pattern.programSize());
        return pattern.matcher(new Metered(text, nanosPerRead(pattern), work));
    }

    /** The most that one search can take, for a caller that remembers the result. */
    public static long nanosToSearch(Pattern pattern, String text) {
        return 3 * nanosPerRead(pattern) * (text.length() + 1);
    }

    /** It reads a character three times, and may have a thread in each state, with a copy of the groups. */
    private static long nanosPerRead(Pattern pattern) {
        return 12 + 2L * pattern.programSize() * (1 + pattern.groupCount() / 32);
    }

    public static boolean isFound(String regex, String text, Work work) {
        return matcher(compile(regex, work), text, work).find();
    }

    /** The next match. After an empty one, RE2 itself would go on in the middle of a surrogate pair. */
    public static boolean findNext(Matcher matcher, String text) {
        boolean isFound = matcher.find();
        return (isFound && Texts.splitsPair(text, matcher.start())) ? matcher.find(matcher.start() + 1) : isFound;
    }

    private static RegexOutline outline(String regex, int flags, Work work) {
        try {
            return new RegexOutline(regex, (flags & Pattern.CASE_INSENSITIVE) != 0);
        } catch (BadInputException refusal) {
            work.charge(10_000 + 50L * regex.length());
            throw refusal;
        }
    }

    private record Metered(String text, long nanosPerRead, Work work) implements CharSequence {
        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            work.charge(nanosPerRead);
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            work.charge(20L + end - start);
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
