package dev.kubesim.engine.cluster;

import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** News of a running command, in the order in which it happened. */
public sealed interface CommandUpdate {
    long commandId();

    record Output(long commandId, boolean isError, Bytes bytes) implements CommandUpdate {}

    /**
     * How a command on a screen reads its terminal. It comes once the processes are at rest, if that has changed or the
     * command has been given any input.
     */
    record Read(long commandId, Reading reading) implements CommandUpdate {}

    /** What a screen's jobs print while none of its lines runs. It is no command's. */
    record Background(String terminal, Bytes bytes) implements CommandUpdate {
        @Override
        public long commandId() {
            return 0;
        }
    }

    /**
     * With an edit, the command has handed text to the frontend and goes on after {@link Input.FinishEdit}.
     *
     * @param unread what was typed into a line and never read
     * @param endsShell whether the terminal's next line gets a new shell
     */
    record Exit(
            long commandId,
            int exitCode,
            String prompt,
            @Nullable Edit edit,
            String unread,
            boolean endsShell) implements CommandUpdate {
        public Exit(long commandId, int exitCode, String prompt, @Nullable Edit edit) {
            this(commandId, exitCode, prompt, edit, "", false);
        }
    }

    /**
     * @param editor the name that it was called by, and {@code arguments} its words besides the file's name
     * @param rc the user's ~/.vimrc or ~/.nanorc, if there is one
     */
    record Edit(
            String id,
            String fileName,
            String content,
            String editor,
            List<String> arguments,
            @Nullable String rc,
            boolean isNew,
            boolean isReadOnly) {}
}
