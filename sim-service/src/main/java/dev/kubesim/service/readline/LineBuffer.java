package dev.kubesim.service.readline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntPredicate;

/** A line's text, its point (the cursor's index) and what can be undone. */
final class LineBuffer {
    /** One undo takes back up to this many characters that were typed in a row. */
    private static final int TYPED_AT_ONCE = 20;

    private static final int MAX_CHANGES = 1000;
    private static final int MAX_UNDO_CHARACTERS = 64 << 10;

    private final StringBuilder text;
    private final Deque<Change> changes = new ArrayDeque<>(0);
    private int undoCharacters;
    private int point;

    private record Change(int start, String removed, int insertedLength, int undonePoint) {}

    LineBuffer(String text) {
        this.text = new StringBuilder(text);
        point = text.length();
    }

    String text() {
        return text.toString();
    }

    String text(int start, int end) {
        return text.substring(start, end);
    }

    int length() {
        return text.length();
    }

    int heldCharacters() {
        return text.length() + undoCharacters;
    }

    int point() {
        return point;
    }

    void moveTo(int index) {
        point = index;
    }

    void insert(String more) {
        Change last = changes.peekLast();
        if (more.length() == 1
                && more.charAt(0) < 0x80
                && last != null
                && last.removed().isEmpty()
                && last.start() + last.insertedLength() == point
                && last.insertedLength() < TYPED_AT_ONCE) {
            changes.removeLast();
            changes.add(new Change(last.start(), "", last.insertedLength() + 1, last.start()));
            text.insert(point++, more);
        } else {
            replace(point, point, more);
        }
    }

    /** Leaves the point behind the replacement, and answers what was there. */
    String replace(int start, int end, String replacement) {
        return replace(start, end, replacement, end);
    }

    /** @param undonePoint where undoing it leaves the point */
    String replace(int start, int end, String replacement, int undonePoint) {
        String removed = text.substring(start, end);
        text.replace(start, end, replacement);
        point = start + replacement.length();
        if (!removed.isEmpty() || !replacement.isEmpty()) {
            changes.add(new Change(start, removed, replacement.length(), undonePoint));
            undoCharacters += removed.length();
        }
        while (changes.size() > MAX_CHANGES || (changes.size() > 1 && undoCharacters > MAX_UNDO_CHARACTERS)) {
            undoCharacters -= changes.removeFirst().removed().length();
        }
        return removed;
    }

    /** False if there is nothing to undo. */
    boolean undo() {
        Change last = changes.pollLast();
        if (last != null) {
            text.replace(last.start(), last.start() + last.insertedLength(), last.removed());
            point = last.undonePoint();
            undoCharacters -= last.removed().length();
        }
        return last != null;
    }

    /** A character goes with those that combine with it. */
    int characterBefore(int index) {
        int start = backOver(index, Cells::isCombining);
        return start == 0 ? 0 : text.offsetByCodePoints(start, -1);
    }

    int characterAfter(int index) {
        return index == text.length() ? index : forwardOver(text.offsetByCodePoints(index, 1), Cells::isCombining);
    }

    int wordBefore(int index) {
        return backOver(backOver(index, codePoint -> !isOfWord(codePoint)), LineBuffer::isOfWord);
    }

    int wordAfter(int index) {
        return forwardOver(forwardOver(index, codePoint -> !isOfWord(codePoint)), LineBuffer::isOfWord);
    }

    /** Only blanks end such a word. */
    int wholeWordBefore(int index) {
        return backOver(backOver(index, LineBuffer::isBlank), codePoint -> !isBlank(codePoint));
    }

    int backOver(int index, IntPredicate skipped) {
        int start = index;
        while (start > 0 && skipped.test(text.codePointBefore(start))) {
            start = text.offsetByCodePoints(start, -1);
        }
        return start;
    }

    int forwardOver(int index, IntPredicate skipped) {
        int end = index;
        while (end < text.length() && skipped.test(text.codePointAt(end))) {
            end = text.offsetByCodePoints(end, 1);
        }
        return end;
    }

    static boolean isOfWord(int codePoint) {
        return Character.isLetterOrDigit(codePoint) || Cells.isCombining(codePoint);
    }

    static boolean isBlank(int codePoint) {
        return codePoint == ' ' || codePoint == '\t';
    }
}
