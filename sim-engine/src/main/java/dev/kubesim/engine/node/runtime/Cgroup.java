package dev.kubesim.engine.node.runtime;

import com.google.common.primitives.Longs;

/** A container's requests and limits. A limit of 0 is no limit. */
public record Cgroup(long cpuRequestMillis, long cpuLimitMillis, long memoryRequestBytes, long memoryLimitBytes) {
    static final long PERIOD_MICROS = 100_000;
    private static final int PAGE_BYTES = 4096;

    /** MilliCPUToShares in pkg/kubelet/cm/helpers_linux.go: cgroup v1's cpu.shares. */
    public long shares() {
        return Longs.constrainToRange(cpuRequestMillis * 1024 / 1000, 2, 262_144);
    }

    /** The linear map from shares to cgroup v2's cpu.weight (getCPUWeight in pkg/kubelet/cm). One core gives 39. */
    public long weight() {
        return 1 + (shares() - 2) * 9999 / 262_142;
    }

    /** MilliCPUToQuota, which is at least 1 ms. */
    long quotaMicros() {
        return Math.max(1000, cpuLimitMillis * PERIOD_MICROS / 1000);
    }

    /** The content of cpu.max. */
    public String cpuMax() {
        return (cpuLimitMillis == 0 ? "max" : String.valueOf(quotaMicros())) + " " + PERIOD_MICROS;
    }

    /** The kernel keeps it in whole pages. */
    public String memoryMax() {
        return memoryLimitBytes == 0 ? "max" : String.valueOf(memoryLimitBytes / PAGE_BYTES * PAGE_BYTES);
    }
}
