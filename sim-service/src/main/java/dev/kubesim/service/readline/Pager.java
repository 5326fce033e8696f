package dev.kubesim.service.readline;

import com.google.common.base.Splitter;
import java.util.List;

/** Shows a text a screenful at a time. */
public interface Pager {
    /** @param name of the file, or "" for a pipe */
    static Pager of(String program, String name, Canvas canvas) {
        List<String> words = Splitter.on(' ').splitToList(program);
        return words.get(0).equals("more") ? new More(name, canvas) : new Less(name, words, canvas);
    }

    /** The whole text, which may come again, longer. */
    void show(String text);

    void press(String key);

    boolean isDone();

    /** Brings the screen up to date. */
    void draw();

    /** For a screen that has only what was kept. */
    String drawing();

    /** Lets something else print on the ordinary screen. */
    void makeWayFor(Runnable printing);

    /** Gives the screen back. */
    void close();
}
