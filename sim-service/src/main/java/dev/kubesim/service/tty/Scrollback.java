package dev.kubesim.service.tty;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The latest of what was printed, from which a terminal of any width can make the screen again. It follows just enough of
 * the escape sequences to leave out what has been wiped, and what would ring or draw an answer a second time.
 */
final class Scrollback {
    static final int MAX_BYTES = 64 << 10;

    private static final int MAX_SEQUENCE = 32;
    private static final int MAX_LAST_LINE = 4096;
    private static final byte ESCAPE = 033;
    private static final byte BELL = 007;

    private final Page main = new Page();
    private @Nullable Page alternate;

    /** How much of a sequence has come, which is all at the page's end. */
    private int sequenceLength;

    private boolean isInTitle;

    private static final class Page {
        byte[] bytes = new byte[0];
        int size;
        int lineStart;

        void add(byte next) {
            if (size == bytes.length) {
                makeRoom();
            }
            bytes[size++] = next;
        }

        /** What is left starts with a line, if there is one near. */
        private void makeRoom() {
            if (size < MAX_BYTES) {
                bytes = Arrays.copyOf(bytes, Math.max(256, 2 * size));
                return;
            }
            int cut = MAX_BYTES / 8;
            while (cut < MAX_BYTES / 4 && bytes[cut - 1] != '\n') {
                cut++;
            }
            System.arraycopy(bytes, cut, bytes, 0, size - cut);
            size -= cut;
            lineStart = Math.max(0, lineStart - cut);
        }

        String text(int from) {
            return new String(bytes, from, size - from, UTF_8);
        }
    }

    void add(byte[] printed) {
        for (byte next : printed) {
            Page page = page();
            if (next != BELL || isInTitle) {
                page.add(next);
            }
            if (next == ESCAPE) {
                sequenceLength = 1;
                isInTitle = false;
            } else if (sequenceLength > 0) {
                continueSequence(next, page);
            } else if (next == '\n' || next == '\r') {
                page.lineStart = page.size;
            } else if (next == BELL) {
                isInTitle = false;
            }
        }
    }

    String text() {
        return main.text(0) + (alternate == null ? "" : "\033[?1049h" + alternate.text(0));
    }

    boolean isOnAlternateScreen() {
        return alternate != null;
    }

    String lastLine() {
        Page page = page();
        return page.text(Math.max(page.lineStart, page.size - MAX_LAST_LINE));
    }

    private void continueSequence(byte next, Page page) {
        sequenceLength++;
        if (sequenceLength == 2) {
            isInTitle = next == ']';
            sequenceLength = next == '[' ? sequenceLength : 0;
        } else if (next >= '@') {
            int start = page.size - sequenceLength;
            sequenceLength = 0;
            follow(new String(page.bytes, start + 2, page.size - start - 2, US_ASCII), start, page);
        } else if (next < ' ' || sequenceLength == MAX_SEQUENCE) {
            sequenceLength = 0;
        }
    }

    private void follow(String command, int start, Page page) {
        if (command.equals("?1049h") || command.equals("?1049l")) {
            page.size = start;
            alternate = command.endsWith("h") ? new Page() : null;
        } else if (command.endsWith("n") || command.endsWith("c")) {
            page.size = start;
        } else if (command.endsWith("H")) {
            page.lineStart = page.size;
        } else if (command.equals(alternate == null ? "3J" : "2J") && page.lineStart + "\033[2J".length() >= start) {
            // After a move to the corner, as clear and watch print it.
            page.size = 0;
            page.lineStart = 0;
            add("\033[H".getBytes(US_ASCII));
        }
    }

    private Page page() {
        return alternate == null ? main : alternate;
    }
}
