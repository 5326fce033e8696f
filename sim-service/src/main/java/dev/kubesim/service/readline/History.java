package dev.kubesim.service.readline;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Earlier lines and, after them, the new one. Each keeps what was done to it until a line is accepted. */
final class History {
    /** An operator, or a word with its quotes and substitutions. */
    private static final Pattern WORD = Pattern.compile("(?s)[0-9]*[<>]+&?[0-9-]*|&&|\\|\\||[;&|()]"
            + "|(\\\\.|'[^']*'|\"(\\\\.|[^\"\\\\])*\"|`[^`]*`|\\$\\([^)]*\\)|[^\\s;&|()<>])+");

    private final List<String> entries;
    private final Map<Integer, LineBuffer> visited = new HashMap<>();
    private int index;

    History(List<String> entries) {
        this.entries = entries;
        index = entries.size();
    }

    LineBuffer line() {
        return visited.computeIfAbsent(index, absent -> new LineBuffer(text(absent)));
    }

    int index() {
        return index;
    }

    /** That of the new line. */
    int lastIndex() {
        return entries.size();
    }

    String text(int entry) {
        LineBuffer edited = visited.get(entry);
        if (edited != null) {
            return edited.text();
        }
        return entry == lastIndex() ? "" : entries.get(entry);
    }

    /** Goes as far as it can. False if that is nowhere. */
    boolean moveTo(int wanted) {
        int before = index;
        index = Math.max(0, Math.min(wanted, lastIndex()));
        if (index != before) {
            line().moveTo(line().length());
        }
        return index != before;
    }

    List<String> wordsOf(int entry) {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(entry < 0 ? "" : text(entry)); word.find(); ) {
            words.add(word.group());
        }
        return words;
    }

    void forgetChanges() {
        visited.clear();
        index = lastIndex();
    }

    int heldCharacters() {
        return visited.values().stream().mapToInt(LineBuffer::heldCharacters).sum();
    }
}
