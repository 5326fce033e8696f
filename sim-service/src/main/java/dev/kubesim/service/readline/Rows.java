package dev.kubesim.service.readline;

/**
 * A text, folded or chopped to a width. A row is known by the index where it starts, so nothing is laid out but what is looked at.
 *
 * @param shift how many columns of a chopped line are left out before its row
 */
record Rows(String text, int columns, boolean isChopped, int shift) {
    private static final String GOES_ON = "\033[m\033[7m>\033[27m";

    /** Going back a row means folding its line from the start, so a longer line counts as several. */
    private static final int MAX_LINE = 16 << 10;

    static Rows folded(String text, int columns) {
        return new Rows(text, columns, false, 0);
    }

    int after(int start) {
        int column = 0;
        int index = start;
        while (index < text.length() && text.charAt(index) != '\n' && index - start < MAX_LINE) {
            int end = endOfCharacter(index);
            char next = text.charAt(index);
            column += next >= ' ' && next <= '~' ? 1 : Cells.of(shown(index, end, column));
            if (!isChopped && column > columns && index > start) {
                return index;
            }
            index = end;
        }
        return text.startsWith("\n", index) ? index + 1 : index;
    }

    int before(int start) {
        int row = startOfLine(Math.max(0, start - 1));
        for (int next = after(row); next < start; next = after(row)) {
            row = next;
        }
        return row;
    }

    int startOfLine(int index) {
        int start = index;
        while (start > 0 && text.charAt(start - 1) != '\n' && index - start < MAX_LINE) {
            start--;
        }
        return start;
    }

    int endOfLine(int index) {
        int end = text.indexOf('\n', index);
        return end < 0 ? text.length() : end;
    }

    /** The row that starts at an index, fit for a screen. */
    String row(int start) {
        StringBuilder row = new StringBuilder();
        int column = 0;
        int beforeLastColumn = 0;
        for (int index = start, end = after(start); index < end; index = endOfCharacter(index)) {
            String shown = shown(index, endOfCharacter(index), column);
            int width = Cells.of(shown);
            column += width;
            if (isChopped && column > shift + columns) {
                return row.substring(0, beforeLastColumn) + GOES_ON;
            }
            row.append(width == 0 || column - width >= shift ? shown : " ".repeat(Math.max(0, column - shift)));
            beforeLastColumn = column < shift + columns ? row.length() : beforeLastColumn;
        }
        return row.toString();
    }

    /** A change of colour counts as one character. */
    private int endOfCharacter(int index) {
        int end = index + 2;
        if (text.startsWith("\033[", index)) {
            while (end < text.length() && end < index + 32 && text.charAt(end) >= '0' && text.charAt(end) <= ';') {
                end++;
            }
            if (text.startsWith("m", end)) {
                return end + 1;
            }
        }
        return index + Character.charCount(text.codePointAt(index));
    }

    private String shown(int index, int end, int column) {
        int codePoint = text.codePointAt(index);
        if (codePoint == '\n' || text.startsWith("\r\n", index)) {
            return "";
        } else if (codePoint == '\t') {
            return " ".repeat(Cells.at(column, '\t'));
        }
        return codePoint == Keys.ESCAPE && end > index + 1 ? text.substring(index, end) : Cells.visible(codePoint);
    }
}
