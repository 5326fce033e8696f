package dev.kubesim.service.simulation;

import dev.kubesim.engine.model.Bytes;
import dev.kubesim.service.database.Blocking;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.hosting.Replay;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.SnapshotStore;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** The states that a simulation can be forked from or restored to. */
@Service
public class SavedStates {
    private final SnapshotStore snapshots;
    private final Replay replay;

    SavedStates(SnapshotStore snapshots, Replay replay) {
        this.snapshots = snapshots;
        this.replay = replay;
    }

    /** The snapshot, or the state at the event, or with neither the present state. */
    public Mono<Bytes> find(Session session, @Nullable String snapshot, @Nullable Long atEvent) {
        if (snapshot != null && atEvent != null) {
            return Mono.error(Problem.badRequest("snapshot, atEvent: give only one of them"));
        } else if (snapshot != null) {
            return Blocking.call(() -> Bytes.copyOf(snapshots.state(session.key(), snapshot)));
        } else if (atEvent != null) {
            return replay.stateAtEvent(session.key(), atEvent);
        }
        return session.ask(new Call.Capture()).map(Checkpoint::state);
    }
}
