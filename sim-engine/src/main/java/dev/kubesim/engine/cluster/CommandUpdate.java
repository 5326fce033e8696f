package dev.kubesim.engine.cluster;

import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** News of a running command, in the order in which it happened. */
public sealed interface CommandUpdate {
    long commandId();

    record Output(long commandId, boolean isError, Bytes bytes) implements CommandUpdate {}

    /** With an edit, the command has handed text to the frontend and goes on after {@link Input.FinishEdit}. */
    record Exit(
            long commandId,
            int exitCode,
            String prompt,
            @Nullable Edit edit) implements CommandUpdate {}

    record Edit(String id, String fileName, String content) {}
}
