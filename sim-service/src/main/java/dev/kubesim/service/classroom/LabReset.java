package dev.kubesim.service.classroom;

import dev.kubesim.engine.cluster.ScenarioInput;
import dev.kubesim.service.contract.MessageKind;
import dev.kubesim.service.hosting.Call;
import dev.kubesim.service.inbox.Inbox;
import dev.kubesim.service.problem.Problem;
import dev.kubesim.service.replay.Replay;
import dev.kubesim.service.simulation.SavedStates;
import dev.kubesim.service.simulation.Session;
import dev.kubesim.service.simulation.Simulations;
import dev.kubesim.service.storage.Account;
import dev.kubesim.service.storage.Checkpoint;
import dev.kubesim.service.storage.Head;
import dev.kubesim.service.storage.Heads;
import dev.kubesim.service.storage.SimulationKey;
import dev.kubesim.service.storage.SnapshotStore;
import dev.kubesim.service.storage.StorageQuota;
import dev.kubesim.service.threads.Errands;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;

/** Puts a student's lab back to the class's start, and keeps what that replaces. */
@Service
class LabReset {
    private static final String PREFIX = "before-reset-";

    private final Simulations simulations;
    private final SnapshotStore snapshots;
    private final StorageQuota storage;
    private final Heads heads;
    private final Replay replay;
    private final Errands errands;
    private final Inbox inbox;

    LabReset(
            Simulations simulations,
            SnapshotStore snapshots,
            StorageQuota storage,
            Heads heads,
            Replay replay,
            Errands errands,
            Inbox inbox) {
        this.inbox = inbox;
        this.simulations = simulations;
        this.snapshots = snapshots;
        this.storage = storage;
        this.heads = heads;
        this.replay = replay;
        this.errands = errands;
    }

    /** Gives the name of the snapshot, unless the lab had failed and left no sound state. */
    Mono<String> perform(Session lab, Checkpoint start) {
        return errands.run(lab.line(), cancellation -> {
                    Optional<String> kept = present(lab).map(state -> keep(lab.key(), state));
                    restore(lab, start, kept);
                    inbox.report(lab.simulation(), lab.actor(), MessageKind.RESET, "Your " + consequence(kept));
                    lab.waitFor(new Call.Apply<>(new ScenarioInput.Announce(
                            lab.actor(),
                            "This lab was reset by " + lab.actor().name() + ": its " + consequence(kept))));
                    return kept;
                })
                .flatMap(Mono::justOrEmpty);
    }

    /** A failure that may have come after the lab was replaced leaves the snapshot. */
    private void restore(Session lab, Checkpoint start, Optional<String> kept) {
        int timeline = heads.get(lab.key()).moment().timeline();
        try {
            simulations.restore(lab, new SavedStates.Found(start.state(), start.moment()), "reset to the start");
        } catch (Problem refusal) {
            if (heads.get(lab.key()).moment().timeline() == timeline) {
                kept.ifPresent(name -> snapshots.delete(lab.key(), name));
            }
            throw refusal;
        }
    }

    private static String consequence(Optional<String> kept) {
        return "cluster and your files are as they were at the start. Your score stays."
                + kept.map(name -> " What you had is in the snapshot \"" + name
                                + "\", which an instructor can bring back.")
                        .orElse("");
    }

    private Optional<Checkpoint> present(Session lab) {
        Head head = heads.get(lab.key());
        return head.failure() == null
                ? Optional.of(lab.waitFor(new Call.Capture()))
                : replay.lastState(lab.key(), head.moment()).map(state -> new Checkpoint(head.moment(), "", state));
    }

    /** The lab's own quotas do not count, or a student could fill them to fend off a reset. */
    private String keep(SimulationKey key, Checkpoint state) {
        storage.requireRoom(Account.ofTenant(key.tenant()), state.state().size());
        Set<String> taken = snapshots.list(key, "", Integer.MAX_VALUE).stream()
                .map(SnapshotStore.Saved::name)
                .collect(Collectors.toSet());
        String name = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> PREFIX + number)
                .filter(candidate -> !taken.contains(candidate))
                .findFirst()
                .orElseThrow();
        return snapshots.save(key, name, state, false, Integer.MAX_VALUE).name();
    }
}
