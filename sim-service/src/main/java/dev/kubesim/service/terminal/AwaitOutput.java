package dev.kubesim.service.terminal;

import dev.kubesim.service.commandlog.CommandLogs;
import dev.kubesim.service.commandlog.Until;
import dev.kubesim.service.hosting.Answer;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.LiveSimulation;

/**
 * Asks for a command's output after a cursor, which is 0 at the start.
 *
 * @param maxBytes how large the page may be
 */
public record AwaitOutput(long commandId, long cursor, int maxBytes, Until until) implements Call<CommandLogs.Page> {

    @Override
    public Answer<CommandLogs.Page> serve(LiveSimulation lab) {
        return lab.commands().await(commandId, cursor, maxBytes, until)::poll;
    }

    /** Says that a reader is still there, though it is not asking for more yet. */
    public record Attend(long commandId) implements Call.Watching<Boolean> {
        @Override
        public Answer<Boolean> serve(LiveSimulation lab) {
            lab.commands().attend(commandId);
            return Answer.of(true);
        }
    }
}
