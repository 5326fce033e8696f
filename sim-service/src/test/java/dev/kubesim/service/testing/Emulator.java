package dev.kubesim.service.testing;

import java.util.stream.Collectors;
import org.jline.utils.ScreenTerminal;

/** JLine's terminal emulator. */
public final class Emulator {
    /** More than a screen can show, which is all that need be played. */
    private static final int MAX_PLAYED = 100_000;

    private Emulator() {}

    /** With no blanks at the end of a row or of the screen. */
    public static String screenAfter(String output, int columns, int rows) {
        ScreenTerminal terminal = new ScreenTerminal(columns, rows);
        terminal.write(output.substring(Math.max(0, output.length() - MAX_PLAYED)));
        return terminal.toString()
                .replace("\0", "")
                .lines()
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n"))
                .stripTrailing();
    }
}
