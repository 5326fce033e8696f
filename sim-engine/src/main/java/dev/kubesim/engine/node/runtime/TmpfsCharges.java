package dev.kubesim.engine.node.runtime;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What each container has written to a tmpfs, which counts as its memory for as long as it runs, and then as its Pod's. */
final class TmpfsCharges {
    /** A container's use is worked out again only when its charge passes a multiple of this. */
    private static final long GRAIN_BYTES = 64 << 10;

    /** A Pod's own charge is under its UID. */
    private record State(SortedMap<String, Long> bytesByUserland) {}

    private final Inventory inventory;
    private final SortedMap<String, Long> bytes;

    TmpfsCharges(Inventory inventory) {
        this.inventory = inventory;
        this.bytes = inventory
                .kernel
                .state("runtime-tmpfs", State.class, () -> new State(new TreeMap<>()))
                .bytesByUserland();
    }

    long of(ContainerRun run) {
        return bytes.getOrDefault(run.userland, 0L) / GRAIN_BYTES * GRAIN_BYTES;
    }

    /** What a container frees beyond its own was written by others of its Pod. */
    void add(ContainerRun writer, long addedBytes, Consumer<ContainerRun> onChange) {
        long left = addedBytes;
        for (ContainerRun run :
                Iterables.concat(List.of(writer), inventory.sandboxOf(writer).running())) {
            long counted = of(run);
            long before = bytes.getOrDefault(run.userland, 0L);
            long after = Math.max(0, before + left);
            left -= after - before;
            bytes.compute(run.userland, (unused, old) -> after == 0 ? null : after);
            if (of(run) != counted) {
                onChange.accept(run);
            }
        }
        long leftBehind = ofPod(writer.podUid) + Math.min(0, left);
        bytes.compute(writer.podUid, (unused, old) -> leftBehind <= 0 ? null : leftBehind);
    }

    /** What its containers that have ended left behind. */
    long ofPod(String podUid) {
        return bytes.getOrDefault(podUid, 0L);
    }

    void passToPod(ContainerRun run) {
        Long charge = bytes.remove(run.userland);
        if (charge != null) {
            bytes.merge(run.podUid, charge, Long::sum);
        }
    }

    void forgetPod(String podUid) {
        bytes.remove(podUid);
    }
}
