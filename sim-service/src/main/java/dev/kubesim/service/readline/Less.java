package dev.kubesim.service.readline;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.OptionalInt;

/** {@code less}, on the alternate screen. */
final class Less implements Pager {
    private static final String ENTER_SCREEN = "\033[?1049h";
    private static final int MAX_TYPED = 200;
    private static final int MAX_COUNT = 10_000_000;

    private final Canvas canvas;
    private final PagerSearch search;
    private final boolean chopsLines;
    private String text = "";
    private int top;
    private int count;

    /** How many columns are out of sight on the left. */
    private int shift;

    /** A search that is being typed, with its / or ?. */
    private String typed = "";

    /** Stands in the last row until the next key. */
    private String message;

    private String drawn = "";
    private boolean hasQuit;

    Less(String name, List<String> options, Canvas canvas) {
        search = new PagerSearch(options.contains("-i"), options.contains("-I"));
        chopsLines = options.contains("-S");
        this.canvas = canvas;
        message = LineDisplay.printable(name);
        canvas.draw(ENTER_SCREEN);
    }

    @Override
    public void show(String whole) {
        text = whole;
        top = Math.min(top, text.length());
    }

    @Override
    public void press(String key) {
        message = "";
        if (!typed.isEmpty()) {
            typeSearch(key);
        } else if (CharMatcher.inRange('0', '9').matchesAllOf(key)) {
            count = Math.min(MAX_COUNT, 10 * count + key.charAt(0) - '0');
        } else {
            run(key);
            count = 0;
        }
    }

    private void run(String key) {
        int page = height();
        switch (key) {
            case " ", "f", "z", "\006", "\033[6~" -> scroll(countOr(page));
            case "b", "w", "\002", "\033v", "\033[5~" -> scroll(-countOr(page));
            case "d", "\004" -> scroll(countOr((page + 1) / 2));
            case "u", "\025" -> scroll(-countOr((page + 1) / 2));
            case "j", "e", "\r", "\n", "\005", "\016", "\033[B", "\033OB" -> scroll(countOr(1));
            case "k", "y", "\013", "\020", "\031", "\033[A", "\033OA" -> scroll(-countOr(1));
            case "g", "<", "\033[H", "\033OH", "\033[1~" -> top = startOfLine(countOr(1));
            case "G", ">", "\033[F", "\033OF", "\033[4~" -> top = count > 0 ? startOfLine(count) : lastPage();
            case "\033[C", "\033OC" -> shift = Math.min(MAX_COUNT, shift + countOr(canvas.columns() / 2));
            case "\033[D", "\033OD" -> shift = Math.max(0, shift - countOr(canvas.columns() / 2));
            case "/", "?" -> typed = key;
            case "n", "N" -> find(key.equals("n") == search.isForward(), false);
            case "q", "Q", "Z" -> hasQuit = true;
            case "r", "\014", "\022" -> drawn = "";
            case ":", "\003" -> {}
            case "h", "H" -> message = "SPACE b: page  j k: line  g G: ends  / ? n N: search  q: quit";
            default -> message = "kubesim: this key of less is not simulated; h lists those that are";
        }
    }

    private void typeSearch(String key) {
        if (Keys.isEnter(key)) {
            message = search.begin(typed.substring(1), typed.startsWith("/"));
            boolean isNew = typed.length() > 1;
            typed = "";
            if (message.isEmpty()) {
                find(search.isForward(), isNew);
            }
        } else if (Keys.isBackspace(key)) {
            typed = typed.substring(0, typed.offsetByCodePoints(typed.length(), -1));
        } else if (key.equals("\003") || key.equals(Keys.control('G'))) {
            typed = "";
        } else if (key.equals(Keys.control('U'))) {
            typed = typed.substring(0, 1);
        } else if (typed.length() + key.length() <= MAX_TYPED) {
            typed += CharMatcher.javaIsoControl().removeFrom(Keys.textOf(key));
        }
    }

    /** @param includesScreen a new search takes in what is on the screen, and a repeated one goes on from its top line */
    private void find(boolean forward, boolean includesScreen) {
        Rows rows = rows();
        int from = rows.startOfLine(top);
        if (forward && !includesScreen) {
            from = Math.min(text.length(), rows.endOfLine(top) + 1);
        } else if (!forward && includesScreen) {
            from = bottom();
        }
        OptionalInt found = search.find(rows, from, forward);
        top = found.orElse(top);
        message = search.complaint();
    }

    private void scroll(int by) {
        Rows rows = rows();
        int bottom = bottom();
        int most = 10 * height();
        for (int done = 0; done < Math.min(by, most) && bottom < text.length(); done++) {
            top = rows.after(top);
            bottom = rows.after(bottom);
        }
        for (int done = 0; done < Math.min(-by, most) && top > 0; done++) {
            top = rows.before(top);
        }
    }

    private int lastPage() {
        int start = text.length();
        for (int row = 0; row < height() && start > 0; row++) {
            start = rows().before(start);
        }
        return start;
    }

    private int startOfLine(int number) {
        int start = 0;
        for (int line = 1; line < number && start < text.length(); line++) {
            start = rows().endOfLine(start) + 1;
        }
        return start < text.length() ? start : lastPage();
    }

    private int bottom() {
        int start = top;
        for (int row = 0; row < height() && start < text.length(); row++) {
            start = rows().after(start);
        }
        return start;
    }

    @Override
    public boolean isDone() {
        return hasQuit;
    }

    @Override
    public void draw() {
        String page = page();
        canvas.draw(page.equals(drawn) ? "" : page);
        drawn = page;
    }

    @Override
    public String drawing() {
        return ENTER_SCREEN + page();
    }

    @Override
    public void makeWayFor(Runnable printing) {
        close();
        printing.run();
        canvas.draw(ENTER_SCREEN);
        drawn = "";
    }

    @Override
    public void close() {
        canvas.draw("\033[?1049l");
    }

    private String page() {
        Rows rows = rows();
        StringBuilder page = new StringBuilder("\033[H");
        int start = top;
        for (int row = 0; row < height(); row++) {
            page.append("\033[K")
                    .append(start < text.length() ? search.highlight(rows.row(start)) : "~")
                    .append("\033[m\r\n");
            start = rows.after(start);
        }
        String status =
                typed.isEmpty() && count == 0 && start == text.length() ? (message + " (END)").strip() : message;
        String plain = count > 0 ? ":" + count : typed.isEmpty() ? ":" : typed;
        Rows last = Rows.folded(status.isEmpty() ? plain : status, canvas.columns() - 1);
        return page + "\033[J" + (status.isEmpty() ? last.row(0) : "\033[7m" + last.row(0) + "\033[27m");
    }

    private int countOr(int usual) {
        return count > 0 ? count : usual;
    }

    private int height() {
        return Math.max(1, canvas.rows() - 1);
    }

    private Rows rows() {
        return new Rows(text, canvas.columns(), chopsLines || shift > 0, shift);
    }
}
