package dev.kubesim.engine.shell.utility.awk;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Where a loop paused. Each enclosing statement adds to it on the way out, and takes from it on the way back in.
 *
 * @param parts which of its parts each statement was in, outermost first
 * @param keys what each {@code for (key in array)} has left
 */
record Bookmark(Deque<Integer> parts, Deque<Deque<String>> keys, List<String> fields) {
    static final class Pause extends RuntimeException {
        final transient Bookmark bookmark;

        Pause(List<String> fields) {
            super(null, null, false, false);
            bookmark = new Bookmark(new ArrayDeque<>(), new ArrayDeque<>(), List.copyOf(fields));
        }
    }
}
