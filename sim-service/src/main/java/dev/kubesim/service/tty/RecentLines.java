package dev.kubesim.service.tty;

import com.google.common.collect.EvictingQueue;
import java.util.List;
import java.util.Queue;

/** The history of a prompt for which the lab keeps none. */
final class RecentLines {
    private static final int MAX_LINES = 100;
    private static final int MAX_LINE_CHARACTERS = 2000;

    private final Queue<String> lines = EvictingQueue.create(MAX_LINES);

    RecentLines(List<String> earlier) {
        lines.addAll(earlier);
    }

    void add(String line) {
        if (!line.isBlank() && line.length() <= MAX_LINE_CHARACTERS) {
            lines.add(line);
        }
    }

    List<String> toList() {
        return List.copyOf(lines);
    }
}
