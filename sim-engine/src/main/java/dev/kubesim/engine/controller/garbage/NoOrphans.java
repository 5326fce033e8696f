package dev.kubesim.engine.controller.garbage;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.controller.ControllerManager;
import dev.kubesim.engine.kernel.Invariant;
import java.util.function.Consumer;

/** Once the garbage collector has nothing left to do, whatever has lost all its owners is being deleted. */
public record NoOrphans(StoreReader store, ControllerManager manager) implements Invariant {
    @Override
    public void check(Consumer<String> violations) {
        if (manager.hasWork(GarbageCollector.NAME)) {
            return;
        }
        store.kinds().stream()
                .flatMap(kind -> store.list(kind).stream())
                .filter(object -> !object.isTerminating() && !object.owners().isEmpty())
                .filter(object -> object.owners().stream()
                        .allMatch(owner ->
                                GarbageCollector.stateOf(owner, object, store) == GarbageCollector.OwnerState.GONE))
                .forEach(object -> violations.accept(object.kind() + " " + object.key() + " outlives all its owners"));
    }
}
