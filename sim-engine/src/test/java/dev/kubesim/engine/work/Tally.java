package dev.kubesim.engine.work;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Counts the work that is really done, without a clock: calls and rounds of loops, and one for every four bytes that
 * are allocated. {@link CountingLoader} sends calls of the JDK's own loops to the methods here that have their names.
 */
public final class Tally {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static long count;
    private static long ceiling = Long.MAX_VALUE;

    /** Ends a step that would otherwise take the test hours. */
    static final class Runaway extends Error {}

    private Tally() {}

    static long read() {
        return count + THREADS.getCurrentThreadAllocatedBytes() / 4;
    }

    public static void allow(long more) {
        ceiling = count + more;
    }

    /** For loading a class, which happens once. */
    static void forget(long amount) {
        count -= amount;
    }

    public static void tick() {
        add(1);
    }

    private static void add(long more) {
        count += more;
        if (count > ceiling) {
            ceiling = Long.MAX_VALUE;
            throw new Runaway();
        }
    }

    public static int indexOf(String text, String part, int from) {
        int found = text.indexOf(part, from);
        countComparisons(text, part, Math.max(0, from), found < 0 ? text.length() - part.length() : found);
        return found;
    }

    public static int indexOf(String text, String part) {
        return indexOf(text, part, 0);
    }

    public static int indexOf(String text, int character, int from) {
        int found = text.indexOf(character, from);
        add(Math.max(0, (found < 0 ? text.length() : found) - from) / 8);
        return found;
    }

    public static int indexOf(String text, int character) {
        return indexOf(text, character, 0);
    }

    public static int lastIndexOf(String text, String part, int from) {
        int found = text.lastIndexOf(part, from);
        add((long) (Math.min(from, text.length()) - found) * part.length());
        return found;
    }

    public static int lastIndexOf(String text, String part) {
        return lastIndexOf(text, part, text.length());
    }

    public static boolean contains(String text, CharSequence part) {
        return indexOf(text, part.toString(), 0) >= 0;
    }

    public static String replace(String text, CharSequence part, CharSequence replacement) {
        countComparisons(text, part.toString(), 0, text.length() - part.length());
        return text.replace(part, replacement);
    }

    private static void countComparisons(String text, String part, int first, int last) {
        for (int start = first; start <= last; start++) {
            int matched = 0;
            while (matched < part.length() && text.charAt(start + matched) == part.charAt(matched)) {
                matched++;
            }
            add(matched + (start % 8 == 0 ? 1 : 0));
        }
    }

    public static Matcher matcher(Pattern pattern, CharSequence text) {
        return pattern.matcher(new Counted(text));
    }

    public static boolean matches(String text, String regex) {
        return matcher(Pattern.compile(regex), text).matches();
    }

    public static String replaceAll(String text, String regex, String replacement) {
        return matcher(Pattern.compile(regex), text).replaceAll(replacement);
    }

    public static String replaceFirst(String text, String regex, String replacement) {
        return matcher(Pattern.compile(regex), text).replaceFirst(replacement);
    }

    public static int indexOf(List<?> items, Object item) {
        int found = items.indexOf(item);
        add(2L * (found < 0 ? items.size() : found));
        return found;
    }

    public static boolean contains(List<?> items, Object item) {
        return indexOf(items, item) >= 0;
    }

    public static boolean contains(Collection<?> items, Object item) {
        return items instanceof List<?> list ? contains(list, item) : items.contains(item);
    }

    public static boolean containsAll(List<?> items, Collection<?> others) {
        return others.stream().allMatch(other -> contains(items, other));
    }

    public static boolean remove(List<?> items, Object item) {
        add(items.size());
        return items.remove(item);
    }

    public static Object remove(List<?> items, int index) {
        add((items.size() - index) / 8);
        return items.remove(index);
    }

    public static void add(List<Object> items, int index, Object item) {
        add((items.size() - index) / 8);
        items.add(index, item);
    }

    private record Counted(CharSequence text) implements CharSequence {
        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            add(3);
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text.toString();
        }
    }
}
