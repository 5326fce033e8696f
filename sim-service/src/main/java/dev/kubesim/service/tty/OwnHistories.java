package dev.kubesim.service.tty;

import dev.kubesim.engine.shell.process.Reading;
import java.util.ArrayList;
import java.util.List;

/** What was entered at the prompt of a program that keeps no history of its own, such as psql. Only the last one's is kept. */
final class OwnHistories {
    private static final int MAX_LINES = 100;
    private static final int MAX_LINE_CHARACTERS = 2000;

    private final List<String> lines = new ArrayList<>(0);
    private String program = "";

    List<String> of(Reading reading, List<String> known) {
        return isShell(reading) || !reading.program().equals(program) ? known : List.copyOf(lines);
    }

    void add(Reading reading, String line) {
        if (isShell(reading) || line.isBlank() || line.length() > MAX_LINE_CHARACTERS) {
            return;
        } else if (!reading.program().equals(program)) {
            program = reading.program();
            lines.clear();
        } else if (lines.size() == MAX_LINES) {
            lines.remove(0);
        }
        lines.add(line);
    }

    private static boolean isShell(Reading reading) {
        return List.of("bash", "ash", "dash").contains(reading.program());
    }
}
