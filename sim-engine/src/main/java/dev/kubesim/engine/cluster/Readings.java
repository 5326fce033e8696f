package dev.kubesim.engine.cluster;

import dev.kubesim.engine.shell.process.Reading;
import dev.kubesim.engine.shell.terminal.Keyboards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the readings that frontends have yet to hear of. It is no part of the state: after a restore, all are news. */
final class Readings {
    private final Keyboards keyboards;
    private final Map<Long, Reading> told = new TreeMap<>();
    private long changesSeen = -1;

    Readings(Keyboards keyboards) {
        this.keyboards = keyboards;
    }

    /** Whoever has typed is owed an answer, even if it is the same as the last. */
    void noteInput(long commandId) {
        told.remove(commandId);
        changesSeen = -1;
    }

    List<CommandUpdate> takeNews() {
        if (changesSeen == keyboards.changes() || !keyboards.areAtRest()) {
            return List.of();
        }
        changesSeen = keyboards.changes();
        List<Long> commands = keyboards.onScreens();
        told.keySet().retainAll(commands);
        List<CommandUpdate> news = new ArrayList<>();
        for (long id : commands) {
            Reading reading = keyboards.reading(id);
            if (!reading.equals(told.put(id, reading))) {
                news.add(new CommandUpdate.Read(id, reading));
            }
        }
        return news;
    }
}
