package dev.kubesim.engine.text;

import java.util.stream.IntStream;

/** Levenshtein's distance. It takes the product of the two lengths. */
public final class EditDistance {
    private EditDistance() {}

    /** How many letters must be added, dropped or changed. */
    public static int between(String from, String to) {
        int[] previous = IntStream.rangeClosed(0, to.length()).toArray();
        for (int row = 1; row <= from.length(); row++) {
            int[] current = new int[to.length() + 1];
            current[0] = row;
            for (int column = 1; column <= to.length(); column++) {
                int change = previous[column - 1] + (from.charAt(row - 1) == to.charAt(column - 1) ? 0 : 1);
                current[column] = Math.min(change, Math.min(previous[column], current[column - 1]) + 1);
            }
            previous = current;
        }
        return previous[to.length()];
    }
}
