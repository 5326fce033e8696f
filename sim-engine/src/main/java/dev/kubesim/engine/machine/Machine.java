package dev.kubesim.engine.machine;

import com.google.common.collect.ImmutableSortedMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** One computer as it really is, whatever the API server has been told. Only {@link Machines} changes it. */
public final class Machine {
    /** What the system and its daemons use themselves. Ours. */
    private static final long SYSTEM_CPU_MILLIS = 25;

    private static final long MOST_SYSTEM_MEMORY_BYTES = 256L << 20;

    private enum Power {
        ON,
        OFF,
        BOOTING
    }

    private String name = "";
    private String address = "";
    private long cpuMillis;
    private long memoryBytes;
    private Power power = Power.ON;
    private int boots = 1;
    private long bootedAtMillis;
    private final SortedMap<String, NodeFault> faults = new TreeMap<>();

    private Machine() {}

    static Machine running(String name, String address, long cpuMillis, long memoryBytes, long sinceMillis) {
        Machine machine = new Machine();
        machine.name = name;
        machine.address = address;
        machine.cpuMillis = cpuMillis;
        machine.memoryBytes = memoryBytes;
        machine.bootedAtMillis = sinceMillis;
        return machine;
    }

    public String name() {
        return name;
    }

    public String address() {
        return address;
    }

    public long cpuMillis() {
        return cpuMillis;
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    public long systemCpuMillis() {
        return isUp() ? Math.min(SYSTEM_CPU_MILLIS, cpuMillis / 32) : 0;
    }

    public long systemMemoryBytes() {
        return isUp() ? Math.min(MOST_SYSTEM_MEMORY_BYTES, memoryBytes / 32) : 0;
    }

    /** True while it boots, too. */
    public boolean hasPower() {
        return power != Power.OFF;
    }

    /** Whether it has booted, so that its daemons run. */
    public boolean isUp() {
        return power == Power.ON;
    }

    /** Whether it and the control plane can hear each other. */
    public boolean isReachable() {
        return isUp() && !has(NodeFault.PARTITION);
    }

    /** Counts from 1. */
    public int boots() {
        return boots;
    }

    /** 0 while it is not up. */
    public long bootedAtMillis() {
        return bootedAtMillis;
    }

    public boolean has(NodeFault fault) {
        return !faults.isEmpty() && faults.containsValue(fault);
    }

    /** By the id that each was set under. */
    public SortedMap<String, NodeFault> faults() {
        return ImmutableSortedMap.copyOfSorted(faults);
    }

    void setFault(String id, NodeFault fault) {
        faults.put(id, fault);
    }

    /** Says whether it had one of that id. */
    boolean clearFault(String id) {
        return faults.remove(id) != null;
    }

    void losePower() {
        power = Power.OFF;
        bootedAtMillis = 0;
    }

    void beginBoot() {
        power = Power.BOOTING;
    }

    void finishBoot(long nowMillis) {
        power = Power.ON;
        boots++;
        bootedAtMillis = nowMillis;
    }
}
