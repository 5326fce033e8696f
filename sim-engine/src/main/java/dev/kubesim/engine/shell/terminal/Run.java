package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.process.ProcessId;
import org.jspecify.annotations.Nullable;

/** One script that has not ended. An edit splits it into several commands, each with an id of its own. */
final class Run {
    /** What its processes are tagged with: the id it started under, and its terminal. */
    record Tag(long firstId, String terminal) {
        static Tag parse(String text) {
            int colon = text.indexOf(':');
            return new Tag(Long.parseLong(text.substring(0, colon)), text.substring(colon + 1));
        }

        String text() {
            return firstId + ":" + terminal;
        }
    }

    Tag tag = new Tag(0, "");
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

    boolean isAttached() {
        return editor == null;
    }
}
