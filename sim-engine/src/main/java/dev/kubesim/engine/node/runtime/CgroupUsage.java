package dev.kubesim.engine.node.runtime;

/** What a container, or a whole node, uses. */
public final class CgroupUsage {
    /** Milliseconds of one core, so its rate per second is in millicores. */
    final Meter cpu = new Meter();

    /** The working set, in bytes. */
    final Meter memory = new Meter();

    /** The millicores that it would use if nothing held it back. */
    double wantedMillis;

    /** The milliseconds of CPU that its limit had denied it when the shares were last worked out, and when that was. */
    double throttledMillis;

    long sharedAtMillis;

    /** When it will have worked off the single requests that it has been sent. */
    long busyUntilMillis;

    public Meter cpu() {
        return cpu;
    }

    public Meter memory() {
        return memory;
    }

    public long wantedCpuMillis() {
        return Math.round(wantedMillis);
    }

    /** The millicores that it is given now. Single requests show only in the meter. */
    public long grantedCpuMillis() {
        return Math.round(cpu.perMillisecond() * 1000);
    }

    public long memoryBytes(long nowMillis) {
        return (long) memory.at(nowMillis);
    }

    /** Whether it has worked on a single request since a time. */
    public boolean hasServedSince(long millis) {
        return busyUntilMillis > millis;
    }

    /** The millicores that it wants above its limit. */
    public double throttledRate(Cgroup cgroup) {
        return cgroup.cpuLimitMillis() == 0 ? 0 : Math.max(0, wantedMillis - (double) cgroup.cpuLimitMillis());
    }

    double throttledMillisAt(long nowMillis, Cgroup cgroup) {
        return throttledMillis + throttledRate(cgroup) * (double) (nowMillis - sharedAtMillis) / 1000;
    }
}
