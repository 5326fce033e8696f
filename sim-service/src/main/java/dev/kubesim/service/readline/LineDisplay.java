package dev.kubesim.service.readline;

import com.google.common.base.Strings;
import java.util.Comparator;

/**
 * What the screen shows of a line that is being edited, and the least that must be sent to make it show something else.
 * Rows count from the prompt's, and every move is relative, since nobody knows where that is on the screen.
 */
final class LineDisplay {
    private static final Comparator<Position> IN_ORDER =
            Comparator.comparingInt(Position::row).thenComparingInt(Position::column);

    private final int columns;
    private String prompt;
    private String text = "";
    private Position cursor;
    private Position end;

    /** The character that fills a row leaves the cursor on that row, until another is written. */
    private boolean isAtMargin;

    private record Position(int row, int column) {}

    /** @param prompt is on the screen already, with the cursor behind it */
    LineDisplay(String prompt, int columns) {
        this.prompt = prompt;
        this.columns = columns;
        Pen pen = penAfter("");
        cursor = pen.position();
        end = cursor;
        isAtMargin = pen.hasFilledRow;
    }

    /** For the scrollback, where a terminal of any width wraps it. */
    String printed(String line) {
        return printed(penAfter("").column, line, columns);
    }

    static String printable(String text) {
        return printed(0, text, Integer.MAX_VALUE);
    }

    private static String printed(int firstColumn, String text, int columns) {
        StringBuilder printed = new StringBuilder();
        int column = firstColumn;
        for (int codePoint : text.codePoints().toArray()) {
            String shown = codePoint == '\t' ? " ".repeat(Cells.at(column % columns, '\t')) : Cells.visible(codePoint);
            printed.append(codePoint != '\n' ? shown : column == columns ? " \r\n" : "\r\n");
            column = codePoint == '\n'
                    ? 0
                    : column % columns + shown.codePoints().map(Cells::of).sum();
        }
        return printed.toString();
    }

    String show(String newPrompt, String newText, int point) {
        StringBuilder out = new StringBuilder(isAtMargin ? " \r" : "");
        isAtMargin = false;
        if (!newPrompt.equals(prompt)) {
            move(new Position(0, 0), out);
            out.append(newPrompt);
            prompt = newPrompt;
            Pen pen = penAfter("");
            rewrite(pen, newText, true, out);
        } else if (!newText.equals(text)) {
            int same = Strings.commonPrefix(text, newText).length();
            while (same > 0 && (combinesAt(text, same) || combinesAt(newText, same))) {
                same = text.offsetByCodePoints(same, -1);
            }
            Pen pen = penAfter(text.substring(0, same));
            move(pen.position(), out);
            pen.hasFilledRow = false;
            rewrite(pen, newText.substring(same), same < text.length(), out);
        }
        text = newText;
        Pen pen = penAfter(text.substring(0, point));
        boolean isPushedOn = point < text.length() && pen.column + Cells.of(text.codePointAt(point)) > columns;
        move(isPushedOn ? new Position(pen.row + 1, 0) : pen.position(), out);
        return out.toString();
    }

    /** Takes the cursor to the line's last row that has anything on it, from where a newline leaves the line behind. */
    String toLastRow() {
        StringBuilder out = new StringBuilder();
        Position last = penAfter(text).hasFilledRow ? new Position(end.row() - 1, 0) : end;
        if (last.row() != cursor.row()) {
            move(last, out);
        }
        return out.toString();
    }

    /** Whether it looks the same at another width. */
    boolean fitsOneRowOf(int otherColumns) {
        return end.row() == 0 && end.column() < otherColumns;
    }

    /** Wipes out the prompt and the line. */
    String erase() {
        StringBuilder out = new StringBuilder();
        move(new Position(0, cursor.column()), out);
        return out.append("\r\033[J").toString();
    }

    private void rewrite(Pen pen, String rest, boolean replaces, StringBuilder out) {
        pen.out.setLength(0);
        rest.codePoints().forEach(pen::write);
        pen.leaveMargin();
        out.append(pen.out);
        cursor = pen.position();
        if (replaces && IN_ORDER.compare(cursor, end) < 0) {
            out.append(cursor.row() == end.row() ? "\033[K" : "\033[J");
        }
        end = cursor;
    }

    private void move(Position target, StringBuilder out) {
        int down = target.row() - cursor.row();
        int right = target.column() - cursor.column();
        if (down != 0) {
            out.append("\033[").append(Math.abs(down)).append(down < 0 ? 'A' : 'B');
        }
        if (right == -1) {
            out.append('\b');
        } else if (right != 0) {
            out.append(target.column() == 0 ? "\r" : "\033[" + Math.abs(right) + (right < 0 ? 'D' : 'C'));
        }
        cursor = target;
    }

    private static boolean combinesAt(String text, int index) {
        return index < text.length() && Cells.isCombining(text.codePointAt(index));
    }

    private Pen penAfter(String start) {
        Pen pen = new Pen();
        Cells.withoutEscapes(prompt)
                .codePoints()
                .filter(codePoint -> codePoint == '\t' || !Character.isISOControl(codePoint))
                .forEach(pen::write);
        start.codePoints().forEach(pen::write);
        return pen;
    }

    /** Lays text out in rows. */
    private final class Pen {
        final StringBuilder out = new StringBuilder();
        int row;
        int column;
        boolean hasFilledRow;

        Position position() {
            return new Position(row, column);
        }

        void write(int codePoint) {
            if (codePoint == '\n') {
                leaveMargin();
                out.append("\033[K\r\n");
                row++;
                column = 0;
            } else if (codePoint == '\t') {
                " ".repeat(Cells.at(column, '\t')).chars().forEach(this::put);
            } else if (Character.isISOControl(codePoint)) {
                Cells.visible(codePoint).chars().forEach(this::put);
            } else {
                put(codePoint);
            }
        }

        void leaveMargin() {
            out.append(hasFilledRow ? " \r" : "");
            hasFilledRow = false;
        }

        private void put(int codePoint) {
            int width = Cells.of(codePoint);
            if (column > 0 && column + width > columns) {
                put(' ');
            }
            out.appendCodePoint(codePoint);
            if (width > 0) {
                column += width;
                hasFilledRow = column >= columns;
                row += hasFilledRow ? 1 : 0;
                column = hasFilledRow ? 0 : column;
            }
        }
    }
}
