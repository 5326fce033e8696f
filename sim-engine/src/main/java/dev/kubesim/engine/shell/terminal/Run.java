package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.process.ProcessId;
import dev.kubesim.engine.shell.process.TtyId;
import org.jspecify.annotations.Nullable;

/** One script that has not ended. An edit splits it into several commands, each with an id of its own. */
final class Run {
    /**
     * What its processes are tagged with: the id it started under, and its terminal.
     *
     * @param isTyped whether it is a line that was typed on the terminal's screen
     */
    record Tag(long firstId, String terminal, boolean isTyped) {
        private static final String TYPED = "+";

        static Tag parse(String text) {
            int colon = text.indexOf(':');
            return new Tag(Long.parseLong(text.substring(0, colon)), text.substring(colon + 1), text.startsWith(TYPED));
        }

        String text() {
            return (isTyped ? TYPED : "") + firstId + ":" + terminal;
        }
    }

    Tag tag = new Tag(0, "", false);
    ProcessId leader = new ProcessId("", 0);
    long timeoutMillis;

    /** Its command's id, or that of its edit while the editor has it. */
    long id;

    @Nullable
    ProcessId editor;

    @Nullable
    Integer forcedExitCode;

    boolean wasInterrupted;
    long outputBytes;

    /** Null unless it is on a screen. */
    @Nullable
    TtyId tty;
    /** On a screen, the limit on output starts again whenever the user types. */
    long outputBytesAtInput;

    boolean isAttached() {
        return editor == null;
    }
}
