package dev.kubesim.service.readline;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** The words that could stand in place of the one before the point. */
record Candidates(List<String> words) {
    private static final CharMatcher SEPARATORS = CharMatcher.anyOf(" \t\n<>|;&(`");
    private static final CharMatcher ENDS_OF_LEAD = CharMatcher.anyOf("/=");
    private static final int GAP = 2;

    /** Makes the word as long as they agree on. False if that changes nothing. */
    boolean completeIn(LineBuffer line) {
        if (words.isEmpty()) {
            return false;
        }
        String before = line.text(0, line.point());
        String common = words.stream().reduce(Strings::commonPrefix).orElseThrow();
        int start = startOfWord(before, common);
        boolean isWhole = words.size() == 1 && !common.endsWith("/") && !common.endsWith("=");
        String word = isWhole && line.point() == line.length() ? common + " " : common;
        if (word.equals(before.substring(start)) || (words.size() > 1 && word.length() < before.length() - start)) {
            return false;
        }
        line.replace(start, line.point(), word);
        return true;
    }

    /** The longest ending of the line that is a word and that the candidates start with, so quoted blanks are in it. */
    private static int startOfWord(String before, String common) {
        for (int start = Math.max(0, before.length() - common.length()); start < before.length(); start++) {
            if ((start == 0 || SEPARATORS.matches(before.charAt(start - 1)))
                    && common.startsWith(before.substring(start))) {
                return start;
            }
        }
        return SEPARATORS.lastIndexIn(before) + 1;
    }

    /** In columns that read downwards, and without the folder or the option that they all start with. */
    List<String> rows(int screenColumns) {
        String common = words.stream().reduce(Strings::commonPrefix).orElse("");
        int folder = ENDS_OF_LEAD.lastIndexIn(
                        words.contains(common) ? common.substring(0, Math.max(0, common.length() - 1)) : common)
                + 1;
        List<String> names = words.stream()
                .map(word -> LineDisplay.printable(word.substring(folder).replace("\\ ", " ")))
                .toList();
        int width = names.stream().mapToInt(Cells::of).max().orElse(0) + GAP;
        int across = Math.max(1, (screenColumns - 1) / width);
        int down = IntMath.divide(names.size(), across, RoundingMode.CEILING);
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < down; row++) {
            StringBuilder text = new StringBuilder();
            for (int index = row; index < names.size(); index += down) {
                String name = names.get(index);
                text.append(name).append(index + down < names.size() ? " ".repeat(width - Cells.of(name)) : "");
            }
            rows.add(text.toString());
        }
        return rows;
    }
}
