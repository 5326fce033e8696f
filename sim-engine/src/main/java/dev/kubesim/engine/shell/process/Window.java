package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.BadInputException;

/** The size of a screen, in characters. */
public record Window(int columns, int rows) {
    public static final Window USUAL = new Window(80, 24);

    private static final int MAX_SIDE = 1000;

    /** A side of 0 is one that the client does not know. Programs lay out for no more than 1,000. */
    public Window {
        if (columns < 0 || rows < 0) {
            throw new BadInputException("a window cannot have " + columns + " columns and " + rows + " rows");
        }
        columns = columns == 0 ? 80 : Math.min(columns, MAX_SIDE);
        rows = rows == 0 ? 24 : Math.min(rows, MAX_SIDE);
    }
}
