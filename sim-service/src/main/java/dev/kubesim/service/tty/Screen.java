package dev.kubesim.service.tty;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.shell.process.Window;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.readline.Canvas;
import dev.kubesim.service.readline.Cells;

/** Where a terminal's output goes: to those who look now, and into the scrollback for those who come later. */
final class Screen implements Canvas {
    final Backlog backlog = new Backlog();
    final Scrollback scrollback = new Scrollback();
    Window window;

    Screen(Window window) {
        this.window = window;
    }

    @Override
    public int columns() {
        return Math.max(2, window.columns());
    }

    @Override
    public int rows() {
        return window.rows();
    }

    @Override
    public String lastLine() {
        return scrollback.lastLine();
    }

    @Override
    public void draw(String text) {
        backlog.add(text.getBytes(UTF_8));
    }

    @Override
    public void keep(String text) {
        scrollback.add(text.getBytes(UTF_8));
    }

    /** What a program wrote, with a carriage return before each newline. */
    void output(Bytes written) {
        byte[] bytes = written.toArray();
        int newlines = 0;
        for (byte next : bytes) {
            newlines += next == '\n' ? 1 : 0;
        }
        byte[] printed = new byte[bytes.length + newlines];
        int size = 0;
        for (byte next : bytes) {
            if (next == '\n') {
                printed[size++] = '\r';
            }
            printed[size++] = next;
        }
        backlog.add(printed);
        scrollback.add(printed);
    }

    /** Goes to the start of a line of the ordinary screen, whatever a program has left behind. */
    void startLine() {
        if (scrollback.isOnAlternateScreen()) {
            print("\033[?1049l\033[?25h");
        }
        print(Cells.of(lastLine()) == 0 ? "" : "\r\n");
    }
}
