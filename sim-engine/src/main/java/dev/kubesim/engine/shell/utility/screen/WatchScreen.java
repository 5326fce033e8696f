package dev.kubesim.engine.shell.utility.screen;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Text;
import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.text.Strftime;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays one round of {@code watch} out in a window, as procps does. */
final class WatchScreen {
    private static final int TAB_STOP = 8;
    private static final int TITLE_ROWS = 2;
    private static final String REVERSE = "\033[7m";
    private static final CharMatcher PARAMETER = CharMatcher.anyOf("0123456789;");

    /** @param style the sequences that set its colours */
    private record Cell(int character, String style) {}

    private static final Cell BLANK = new Cell(' ', "");

    private final Window window;
    private final Options options;
    private final Context context;

    WatchScreen(Window window, Options options, Context context) {
        this.window = window;
        this.options = options;
        this.context = context;
    }

    /** @param previous the last round's output, against which {@code -d} marks what has changed */
    List<String> layOut(String every, String script, Bytes output, @Nullable Bytes previous) {
        List<String> rows = new ArrayList<>(options.has("t") ? List.of() : List.of(title(every, script), ""));
        List<List<Cell>> cells = cells(output);
        List<List<Cell>> before = options.has("d") && previous != null ? cells(previous) : cells;
        for (int row = 0; row < Math.max(cells.size(), before.size()); row++) {
            rows.add(render(at(cells, row, List.of()), at(before, row, List.of())));
        }
        return List.copyOf(rows);
    }

    /** What turns the one screen into the other. */
    String changes(List<String> before, List<String> after) {
        StringBuilder out = new StringBuilder();
        for (int row = 0; row < Math.min(window.rows(), Math.max(before.size(), after.size())); row++) {
            String text = at(after, row, "");
            if (!text.equals(at(before, row, ""))) {
                out.append("\033[").append(row + 1).append(";1H\033[K").append(text);
            }
        }
        return out.isEmpty() ? "" : out + "\033[" + window.rows() + ";" + window.columns() + "H";
    }

    /** The host and the time keep their place, and the command is cut short for them. */
    private String title(String every, String script) {
        String right = context.hostname() + ": " + Strftime.format("%c", context.now(), context);
        String command = CharMatcher.javaIsoControl().replaceFrom(script, ' ');
        int room = window.columns() - right.length() - 1 - every.length();
        String left = room < 1
                ? ""
                : every + (command.length() <= room ? command : room < 4 ? "" : command.substring(0, room - 4) + "...");
        return right.length() < window.columns()
                ? Strings.padEnd(left, window.columns() - right.length(), ' ') + right
                : "";
    }

    private List<List<Cell>> cells(Bytes output) {
        String text = Text.decode(output, context);
        int height = window.rows() - (options.has("t") ? 0 : TITLE_ROWS);
        List<List<Cell>> rows = new ArrayList<>();
        List<Cell> row = new ArrayList<>();
        String style = "";
        for (int index = 0;
                index < text.length() && rows.size() < height;
                index += Character.charCount(text.codePointAt(index))) {
            context.charge(60);
            int character = text.codePointAt(index);
            int end = options.has("c") && text.startsWith("\033[", index)
                    ? PARAMETER.negate().indexIn(text, index + 2)
                    : -1;
            if (end > 0) {
                style = restyle(style, text.substring(index, end + 1));
                index = end;
            } else if (character == '\n') {
                rows.add(row);
                row = new ArrayList<>();
            } else if (character == '\t' || !Character.isISOControl(character)) {
                if (row.size() == window.columns() && !options.has("w")) {
                    rows.add(row);
                    row = new ArrayList<>();
                }
                int width = character == '\t' ? TAB_STOP - row.size() % TAB_STOP : 1;
                row.addAll(Collections.nCopies(
                        Math.min(width, window.columns() - row.size()),
                        new Cell(character == '\t' ? ' ' : character, style)));
            }
        }
        if (rows.size() < height) {
            rows.add(row);
        }
        return rows;
    }

    /** A few sequences say all there is to say of a colour. */
    private static String restyle(String style, String sequence) {
        if (!sequence.endsWith("m") || style.length() + sequence.length() > 64) {
            return style;
        }
        return List.of("\033[m", "\033[0m", "\033[00m").contains(sequence) ? "" : style + sequence;
    }

    private static String render(List<Cell> row, List<Cell> before) {
        StringBuilder out = new StringBuilder();
        String current = "";
        for (int column = 0; column < Math.max(row.size(), before.size()); column++) {
            Cell cell = at(row, column, BLANK);
            String style = cell.style()
                    + (cell.character() == at(before, column, BLANK).character() ? "" : REVERSE);
            if (!style.equals(current)) {
                out.append(current.isEmpty() ? "" : "\033[m").append(style);
                current = style;
            }
            out.appendCodePoint(cell.character());
        }
        return out + (current.isEmpty() ? "" : "\033[m");
    }

    private static <T> T at(List<T> list, int index, T beyondItsEnd) {
        return index < list.size() ? list.get(index) : beyondItsEnd;
    }
}
