package dev.kubesim.service.memory;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;

/** How full the heap is. Young objects are not counted, since nearly all of them are about to go. */
final class Heap {
    static final long MAX_BYTES = Runtime.getRuntime().maxMemory();

    /** For what a turn, a checkpoint and a commit hold for a moment: 211 MiB of 512, and 570 MiB of 4,096. */
    private static final long RESERVE_BYTES = Math.min(MAX_BYTES / 2, (160 << 20) + MAX_BYTES / 10);

    /** Only the pools of long-lived objects support a threshold. */
    private static final List<MemoryPoolMXBean> OLD_POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();

    /** Some collectors give old objects only two thirds of the heap. */
    private static final long LIMIT_BYTES = OLD_POOLS.stream()
            .mapToLong(pool -> pool.getUsage().getMax() / 20 * 19)
            .filter(share -> share > 0)
            .reduce(MAX_BYTES - RESERVE_BYTES, Math::min);

    private Heap() {}

    /** Garbage counts as used, so this is cheap and may be too low. It is negative past the limit. */
    static long spareBytes() {
        long used = 0;
        for (MemoryPoolMXBean pool : OLD_POOLS) {
            used += pool.getUsage().getUsed();
        }
        return LIMIT_BYTES - used;
    }

    /** Nothing but a full collection tells live objects from garbage at once. */
    static long spareBytesAfterCollecting() {
        System.gc();
        return spareBytes();
    }
}
