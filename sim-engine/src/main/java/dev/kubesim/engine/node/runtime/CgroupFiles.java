package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.shell.files.Layer;
import java.util.List;
import java.util.stream.Collectors;

/** What a container finds in /sys/fs/cgroup, as cgroup v2 has it. */
final class CgroupFiles {
    /** A limit that is reached ends the container, so a running one has seen no such event. */
    private static final Layer CONSTANT = Layer.EMPTY
            .extend()
            .file("/cgroup.controllers", "cpuset cpu io memory hugetlb pids rdma misc\n")
            .file("/cgroup.subtree_control", "")
            .file("/cgroup.type", "domain\n")
            .file("/cpu.max.burst", "0\n")
            .file("/memory.events", "low 0\nhigh 0\nmax 0\noom 0\noom_kill 0\noom_group_kill 0\n")
            .file("/memory.high", "max\n")
            .file("/memory.low", "0\n")
            .file("/memory.min", "0\n")
            .file("/memory.oom.group", "1\n")
            .file("/memory.swap.current", "0\n")
            .file("/memory.swap.max", "0\n")
            .file("/pids.max", "max\n")
            .build();

    private CgroupFiles() {}

    static Layer of(ContainerRun run, List<Integer> pids, long cores, long nowMillis) {
        long memory = run.usage.memoryBytes(nowMillis);
        return CONSTANT.extend()
                .file("/cgroup.procs", pids.stream().map(pid -> pid + "\n").collect(Collectors.joining()))
                .file("/cpu.weight", run.cgroup.weight() + "\n")
                .file("/cpu.max", run.cgroup.cpuMax() + "\n")
                .file("/cpu.stat", cpuStatistics(run, nowMillis))
                .file("/cpuset.cpus.effective", (cores == 1 ? "0" : "0-" + (cores - 1)) + "\n")
                .file("/memory.max", run.cgroup.memoryMax() + "\n")
                .file("/memory.current", memory + "\n")
                .file("/memory.peak", memory + "\n")
                .file(
                        "/memory.stat",
                        "anon " + memory + "\nfile 0\nkernel 0\nshmem 0\ninactive_file 0\nactive_file 0\n")
                .file("/pids.current", pids.size() + "\n")
                .build();
    }

    /** The periods are estimates: those that its use would fill, each of them throttled once it has ever wanted more. */
    private static String cpuStatistics(ContainerRun run, long nowMillis) {
        long usedMicros = (long) (run.usage.cpu.at(nowMillis) * 1000);
        long throttledMicros = (long) (run.usage.throttledMillisAt(nowMillis, run.cgroup) * 1000);
        long periods = run.cgroup.cpuLimitMillis() == 0 ? 0 : 1 + usedMicros / run.cgroup.quotaMicros();
        return "usage_usec " + usedMicros + "\nuser_usec " + usedMicros + "\nsystem_usec 0\nnice_usec 0\nnr_periods "
                + periods
                + "\nnr_throttled " + (throttledMicros == 0 ? 0 : periods) + "\nthrottled_usec " + throttledMicros
                + "\nnr_bursts 0\nburst_usec 0\n";
    }
}
