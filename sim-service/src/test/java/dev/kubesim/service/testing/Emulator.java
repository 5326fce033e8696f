package dev.kubesim.service.testing;

import java.util.stream.Collectors;
import org.jline.utils.ScreenTerminal;

/** JLine's terminal emulator. */
public final class Emulator {
    private Emulator() {}

    /** With no blanks at the end of a row or of the screen. */
    public static String screenAfter(String output, int columns, int rows) {
        ScreenTerminal terminal = new ScreenTerminal(columns, rows);
        terminal.write(output);
        return terminal.toString()
                .replace("\0", "")
                .lines()
                .map(String::stripTrailing)
                .collect(Collectors.joining("\n"))
                .stripTrailing();
    }
}
