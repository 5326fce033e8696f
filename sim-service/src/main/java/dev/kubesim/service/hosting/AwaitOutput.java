package dev.kubesim.service.hosting;

/**
 * Asks for a command's output after a cursor, which is 0 at the start.
 *
 * @param maxBytes how large the page may be
 */
public record AwaitOutput(long commandId, long cursor, int maxBytes, Until until) implements Call<CommandLogs.Page> {
    /** When it is answered. One that waits is also answered at each heartbeat. */
    public enum Until {
        NOW,
        OUTPUT,
        END
    }

    @Override
    public Answer<CommandLogs.Page> serve(Lab lab) {
        return lab.commands().await(this);
    }

    /** Says that a reader is still there, though it is not asking for more yet. */
    public record Attend(long commandId) implements Call.Watching<Boolean> {
        @Override
        public Answer<Boolean> serve(Lab lab) {
            lab.commands().attend(commandId);
            return Answer.of(true);
        }
    }
}
