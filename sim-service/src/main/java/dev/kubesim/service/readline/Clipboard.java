package dev.kubesim.service.readline;

import java.util.ArrayDeque;
import java.util.Deque;

/** What a terminal's editor remembers from one line to the next: killed text, and the last search. */
public final class Clipboard {
    private static final int MAX_KILLS = 10;
    private static final int MAX_CHARACTERS = 64 << 10;

    /** The one to yank comes first. */
    private final Deque<String> kills = new ArrayDeque<>(0);

    String lastSearch = "";

    public int heldCharacters() {
        return kills.stream().mapToInt(String::length).sum();
    }

    void add(String killed) {
        kills.addFirst(killed);
        while (kills.size() > MAX_KILLS || (kills.size() > 1 && heldCharacters() > MAX_CHARACTERS)) {
            kills.removeLast();
        }
    }

    /** Kills that follow each other are yanked as one. */
    void join(String before, String after) {
        add(before + (kills.isEmpty() ? "" : kills.removeFirst()) + after);
    }

    String latest() {
        return kills.isEmpty() ? "" : kills.getFirst();
    }

    void rotate() {
        if (!kills.isEmpty()) {
            kills.addLast(kills.removeFirst());
        }
    }
}
