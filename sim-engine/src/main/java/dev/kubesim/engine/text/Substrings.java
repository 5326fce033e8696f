package dev.kubesim.engine.text;

import java.util.ArrayList;
import java.util.List;

/** Looks for one text in another in linear time. The JDK's search takes the product of their lengths. */
public final class Substrings {
    /** Up to this length the JDK's search is linear enough, and faster. */
    private static final int SHORT = 8;

    private static final int NANOS_PER_PIECE = 50;
    private static final int NANOS_PER_CHARACTER = 6;

    private Substrings() {}

    public static boolean contains(String text, String part) {
        return indexOf(text, part, 0) >= 0;
    }

    /** Knuth, Morris and Pratt's search. It reads no further than the end of what it finds. */
    public static int indexOf(String text, String part, int from) {
        if (part.length() <= SHORT || part.length() > text.length() - from) {
            return text.indexOf(part, from);
        }
        int[] borders = new int[part.length()];
        for (int index = 1; index < borders.length; index++) {
            borders[index] = extend(part, borders, borders[index - 1], part.charAt(index));
        }
        for (int index = from, matched = 0; index < text.length(); index++) {
            matched = extend(part, borders, matched, text.charAt(index));
            if (matched == part.length()) {
                return index + 1 - matched;
            }
        }
        return -1;
    }

    /** The last place that starts at or before the index. */
    public static int lastIndexOf(String text, String part, int from) {
        int end = (int) Math.min(text.length(), (long) from + part.length());
        int found = indexOf(reversed(text, end), reversed(part, part.length()), 0);
        return found < 0 ? -1 : end - found - part.length();
    }

    /** The pieces between the places of a separator, which is not empty. */
    public static List<String> split(String text, String separator, Work work) {
        work.charge((long) NANOS_PER_CHARACTER * text.length());
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (int found; (found = indexOf(text, separator, start)) >= 0; start = found + separator.length()) {
            work.charge(NANOS_PER_PIECE);
            pieces.add(text.substring(start, found));
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    /** Replaces every place of a part, which is not empty. The result is paid for before it is built. */
    public static String replace(String text, String part, String replacement, Work work) {
        List<String> pieces = split(text, part, work);
        work.charge((long) NANOS_PER_CHARACTER * (pieces.size() - 1) * replacement.length());
        return String.join(replacement, pieces);
    }

    private static int extend(String part, int[] borders, int matched, char next) {
        int length = matched;
        while (length > 0 && part.charAt(length) != next) {
            length = borders[length - 1];
        }
        return part.charAt(length) == next ? length + 1 : 0;
    }

    private static String reversed(String text, int end) {
        char[] characters = new char[end];
        for (int index = 0; index < end; index++) {
            characters[index] = text.charAt(end - 1 - index);
        }
        return new String(characters);
    }
}
