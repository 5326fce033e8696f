package dev.kubesim.service.readline;

/** A terminal's screen. What is drawn is for whoever looks now, and what is kept is for whoever comes later. */
public interface Canvas {
    int columns();

    int rows();

    /** What is kept of the line that the cursor is on. */
    String lastLine();

    void draw(String text);

    void keep(String text);

    default void print(String text) {
        draw(text);
        keep(text);
    }

    default void ringBell() {
        draw("\007");
    }
}
