package dev.kubesim.service.readline;

import java.util.ArrayDeque;
import java.util.Deque;

/** Prints candidates under the line: after a question if they are many, and a screenful at a time. */
final class CandidateList {
    private static final int ASKS_FROM = 100;
    private static final String MORE = "--More--";

    private final Canvas canvas;
    private final Deque<String> rows;
    private boolean isAsking;

    CandidateList(Candidates candidates, Canvas canvas) {
        this.canvas = canvas;
        rows = new ArrayDeque<>(candidates.rows(canvas.columns()));
        isAsking = candidates.words().size() >= ASKS_FROM;
        if (isAsking) {
            canvas.print("Display all " + candidates.words().size() + " possibilities? (y or n)");
        } else {
            print(canvas.rows() - 1);
        }
    }

    boolean isDone() {
        return rows.isEmpty();
    }

    /** What it has drawn and not kept. */
    String drawing() {
        return isAsking ? "" : MORE;
    }

    void press(String key) {
        boolean isYes = key.equalsIgnoreCase("y") || key.equals(" ");
        boolean isNo = key.equalsIgnoreCase("n")
                || key.equals("\177")
                || key.equals(Keys.control('G'))
                || (!isAsking && key.equalsIgnoreCase("q"));
        if (!isYes && !isNo && (isAsking || !Keys.isEnter(key))) {
            canvas.ringBell();
            return;
        } else if (isAsking) {
            canvas.print("\r\n");
        } else {
            canvas.draw("\r\033[K");
        }
        isAsking = false;
        if (isNo) {
            rows.clear();
        }
        print(isYes ? canvas.rows() - 1 : 1);
    }

    private void print(int count) {
        for (int printed = 0; printed < Math.max(1, count) && !rows.isEmpty(); printed++) {
            canvas.print(rows.remove() + "\r\n");
        }
        canvas.draw(rows.isEmpty() ? "" : MORE);
    }
}
