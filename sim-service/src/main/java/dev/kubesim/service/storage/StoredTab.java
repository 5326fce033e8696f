package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.kernel.Stored;
import java.util.List;

/**
 * What a terminal's tab has that its lab does not. Its shell, history, running command and pending edit are the lab's.
 *
 * @param timeline the lab's, by which a restore is noticed
 * @param title the first line of the last command
 * @param history a visitor's commands, which a lab with a scenario does not keep
 * @param unfinished the lines of a command that is not yet whole
 */
@Stored("tab")
public record StoredTab(
        Identity identity,
        Actor actor,
        int columns,
        int rows,
        int timeline,
        String scrollback,
        String title,
        long finished,
        int exitCode,
        List<String> history,
        String unfinished,
        Line line,
        String typedAhead) {
    /**
     * @param owner a role and a subject
     * @param shell the name of its terminal in the lab
     */
    public record Identity(String id, String owner, String name, String shell, long createdMillis) {}

    /** What is half typed, and where the cursor is in it. */
    public record Line(String text, int point) {
        public static final Line EMPTY = new Line("", 0);
    }
}
