package dev.kubesim.service.simulation;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.replay.Replay;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.SnapshotStore;
import dev.kubesim.service.threads.Errands;
import org.springframework.stereotype.Service;

/** The states that a simulation can be forked from or restored to. It waits, so it is for errands. */
@Service
public class SavedStates {
    private final SnapshotStore snapshots;
    private final Replay replay;

    /** A state, and where in its simulation's history it was taken. */
    public record Found(Bytes state, Moment moment) {}

    SavedStates(SnapshotStore snapshots, Replay replay) {
        this.snapshots = snapshots;
        this.replay = replay;
    }

    public Found find(Session session, Bookmark wanted, Errands.Cancellation cancellation) {
        SimulationKey key = session.key();
        if (wanted.snapshot() != null) {
            return new Found(
                    snapshots.state(key, wanted.snapshot()),
                    snapshots.describe(key, wanted.snapshot()).moment());
        } else if (wanted.atEvent() != null) {
            return found(replay.atEvent(key, wanted.atEvent(), cancellation));
        } else if (wanted.beforeEvent() != null) {
            return found(replay.beforeEvent(key, wanted.beforeEvent(), cancellation));
        }
        Checkpoint present = session.waitFor(new Call.Capture());
        return new Found(present.state(), present.moment());
    }

    private static Found found(Replay.Past past) {
        return new Found(past.simulation().snapshot(), past.moment());
    }
}
