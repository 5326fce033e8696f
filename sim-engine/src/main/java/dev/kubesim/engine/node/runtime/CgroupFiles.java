package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.shell.files.Layer;

/** What a container finds in /sys/fs/cgroup, as cgroup v2 has it. */
final class CgroupFiles {
    private CgroupFiles() {}

    static Layer of(ContainerRun run, long nowMillis) {
        long usedMicros = (long) (run.usage.cpu.at(nowMillis) * 1000);
        long throttledMicros = (long) (run.usage.throttledMillisAt(nowMillis, run.cgroup) * 1000);
        return Layer.EMPTY
                .extend()
                .file("/cgroup.controllers", "cpu memory pids\n")
                .file("/cpu.weight", run.cgroup.weight() + "\n")
                .file("/cpu.max", run.cgroup.cpuMax() + "\n")
                .file("/cpu.stat", "usage_usec " + usedMicros + "\nthrottled_usec " + throttledMicros + "\n")
                .file("/memory.max", run.cgroup.memoryMax() + "\n")
                .file("/memory.current", run.usage.memoryBytes(nowMillis) + "\n")
                .file("/memory.events", "low 0\nhigh 0\nmax 0\noom 0\noom_kill 0\noom_group_kill 0\n")
                .file("/memory.high", "max\n")
                .file("/memory.swap.max", "0\n")
                .file("/memory.swap.current", "0\n")
                .file("/memory.oom.group", "1\n")
                .build();
    }
}
