package dev.kubesim.service.tty;

import dev.kubesim.engine.shell.process.Key;

/** Whoever reads a terminal. After each of these, the {@link Discipline} takes no key until it is told how to go on. */
interface Foreground {
    /** A line that was accepted at a prompt, without its newline. */
    void enter(String line);

    /** What a program with no editor gets. */
    void write(String text);

    void press(Key key);

    /** Answered by {@link Discipline#complete}. */
    void complete(String beforePoint);
}
