package dev.kubesim.service.readline;

/** {@code more}, which prints on the ordinary screen and only goes forward. */
final class More implements Pager {
    private final String name;
    private final Canvas canvas;
    private String text = "";
    private int printed;
    private int wantedRows;
    private boolean hasQuit;
    private String status = "";

    More(String name, Canvas canvas) {
        this.name = name;
        this.canvas = canvas;
        wantedRows = Math.max(1, canvas.rows() - 1);
    }

    @Override
    public void show(String whole) {
        text = whole;
        print();
    }

    @Override
    public void press(String key) {
        switch (key) {
            case " ", "f", "z" -> wantedRows = Math.max(1, canvas.rows() - 1);
            case "\r", "\n" -> wantedRows = 1;
            case "d", "\004" -> wantedRows = Math.max(1, canvas.rows() / 2);
            case "q", "Q", "\003" -> hasQuit = true;
            default -> canvas.ringBell();
        }
        print();
    }

    @Override
    public boolean isDone() {
        return hasQuit || printed >= text.length();
    }

    @Override
    public void draw() {
        if (status.isEmpty()) {
            status = "\033[7m--More--"
                    + (name.isEmpty() ? "" : "(" + 100L * printed / Math.max(1, text.length()) + "%)") + "\033[27m";
            canvas.draw(status);
        }
    }

    @Override
    public String drawing() {
        return status;
    }

    @Override
    public void makeWayFor(Runnable printing) {
        close();
        printing.run();
    }

    @Override
    public void close() {
        canvas.draw(status.isEmpty() ? "" : "\r\033[K");
        status = "";
    }

    private void print() {
        Rows rows = Rows.folded(text, canvas.columns());
        for (; wantedRows > 0 && !isDone(); wantedRows--) {
            close();
            canvas.print(rows.row(printed) + "\r\n");
            printed = rows.after(printed);
        }
    }
}
