package dev.kubesim.engine.node.runtime;

import java.util.SortedSet;
import java.util.TreeSet;

/** A node's hardware, and the sandboxes on it. */
public final class Host {
    /** What the system and the kubelet use themselves. Ours. */
    private static final long SYSTEM_CPU_MILLIS = 25;

    private static final long MOST_SYSTEM_MEMORY_BYTES = 256L << 20;

    String name = "";
    long cpuMillis;
    long memoryBytes;
    boolean on = true;
    long onSinceMillis;
    final CgroupUsage usage = new CgroupUsage();
    final SortedSet<String> podUids = new TreeSet<>();

    public CgroupUsage usage() {
        return usage;
    }

    public long cpuMillis() {
        return cpuMillis;
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    public long onSinceMillis() {
        return onSinceMillis;
    }

    public boolean isOn() {
        return on;
    }

    long systemCpuMillis() {
        return on ? Math.min(SYSTEM_CPU_MILLIS, cpuMillis / 32) : 0;
    }

    long systemMemoryBytes() {
        return on ? Math.min(MOST_SYSTEM_MEMORY_BYTES, memoryBytes / 32) : 0;
    }
}
