package dev.kubesim.engine.shell.process;

/**
 * Who hears of a process and of all that it spawns.
 *
 * @param listener the name given to {@link Processes#listen}
 * @param tag whatever that listener needs to know which process this is
 */
public record Owner(String listener, String tag) {}
