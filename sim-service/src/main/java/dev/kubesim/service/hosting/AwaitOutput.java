package dev.kubesim.service.hosting;

import java.util.Optional;

/** Waits for a command's output after a cursor, which starts at 0. */
public record AwaitOutput(long commandId, long cursor) implements Call<CommandLogs.Page> {
    @Override
    public Answer<CommandLogs.Page> serve(Lab lab) {
        return lab.commands().await(commandId, cursor, lab.simulation());
    }

    /** The call for the page after this one, unless the command has ended. */
    public static Optional<AwaitOutput> after(CommandLogs.Page page) {
        return page.exit() == null ? Optional.of(new AwaitOutput(page.commandId(), page.next())) : Optional.empty();
    }
}
