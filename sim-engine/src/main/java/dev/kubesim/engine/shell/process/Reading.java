package dev.kubesim.engine.shell.process;

/**
 * How a terminal is being read, which tells a frontend what to do with keys.
 *
 * @param program who prompts or pages; a shell goes by its kind: bash, ash or dash. A pager is followed by the
 *     options that concern its screen, as in {@code less -i -S}.
 * @param prompt what the program has already printed as its prompt, or the name of what is paged
 * @param text what is paged
 */
public record Reading(Mode mode, boolean echoes, String program, String prompt, String text) {
    public static final Reading NOBODY = of(Mode.NOBODY);
    public static final Reading LINES = of(Mode.LINES);
    public static final Reading KEYS = of(Mode.KEYS);
    public static final Reading SECRET = LINES.withoutEcho();

    public enum Mode {
        NOBODY,
        /** Whole lines, with no more editing than the terminal's own. */
        LINES,
        /** Each key as it is pressed. */
        KEYS,
        /** A command, with a line editor. */
        PROMPT,
        /** More of a command. */
        CONTINUATION,
        /** The frontend shows the text, and types any key when the user has had enough. */
        PAGER
    }

    public static Reading prompt(String program, String prompt, boolean isContinuation) {
        return new Reading(isContinuation ? Mode.CONTINUATION : Mode.PROMPT, true, program, prompt, "");
    }

    public static Reading pager(String program, String name, String text) {
        return new Reading(Mode.PAGER, false, program, name, text);
    }

    public Reading withoutEcho() {
        return new Reading(mode, false, program, prompt, text);
    }

    private static Reading of(Mode mode) {
        return new Reading(mode, true, "", "", "");
    }
}
