package dev.kubesim.service.simulation;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.replay.Replay;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Moment;
import dev.kubesim.service.storage.SnapshotStore;
import dev.kubesim.service.threads.Errands;
import org.jspecify.annotations.Nullable;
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

    /** The snapshot, or the state at the event, or with neither the present state. */
    public Found find(
            Session session, @Nullable String snapshot, @Nullable Long atEvent, Errands.Cancellation cancellation) {
        if (snapshot != null && atEvent != null) {
            throw Problem.badRequest("snapshot, atEvent: give only one of them");
        } else if (snapshot != null) {
            return new Found(
                    snapshots.state(session.key(), snapshot),
                    snapshots.describe(session.key(), snapshot).moment());
        } else if (atEvent != null) {
            Replay.Past past = replay.atEvent(session.key(), atEvent, cancellation);
            return new Found(past.simulation().snapshot(), past.moment());
        }
        Checkpoint present = session.waitFor(new Call.Capture());
        return new Found(present.state(), present.moment());
    }
}
