package dev.kubesim.engine.node.runtime;

import com.google.common.base.Splitter;
import dev.kubesim.engine.shell.files.Layer;
import java.util.List;
import java.util.stream.Collectors;

/** What a container finds in /sys/fs/cgroup, as cgroup v2 has it. */
final class CgroupFiles {
    /** Each row has files, and the lines that they hold. A limit that is reached ends the container, so a running one has seen no event. */
    private static final String TABLE = """
            cgroup.freeze cpu.idle cpu.max.burst cpuset.mems.effective memory.low memory.min : 0
            memory.swap.current memory.swap.max memory.swap.peak hugetlb.2MB.current hugetlb.2MB.rsvd.current : 0
            cgroup.pressure memory.oom.group : 1
            cgroup.max.depth cgroup.max.descendants hugetlb.2MB.max hugetlb.2MB.rsvd.max memory.high memory.swap.high pids.max : max
            cgroup.controllers : cpuset cpu io memory hugetlb pids rdma misc
            cgroup.events : populated 1,frozen 0
            cgroup.stat : nr_descendants 0,nr_dying_descendants 0
            cgroup.type : domain
            cpu.pressure io.pressure memory.pressure : some avg10=0.00 avg60=0.00 avg300=0.00 total=0,full avg10=0.00 avg60=0.00 avg300=0.00 total=0
            cpuset.cpus.partition : member
            hugetlb.2MB.events hugetlb.2MB.events.local pids.events pids.events.local : max 0
            hugetlb.2MB.numa_stat : total=0 N0=0
            io.weight : default 100
            memory.events memory.events.local : low 0,high 0,max 0,oom 0,oom_kill 0,oom_group_kill 0
            memory.swap.events : high 0,max 0,fail 0
            """;

    private static final String EMPTY =
            "cgroup.kill cgroup.subtree_control cpu.weight.nice io.max io.stat memory.numa_stat memory.reclaim"
                    + " misc.current misc.events misc.events.local misc.max misc.peak rdma.current rdma.max";
    private static final String BLANK = "cpuset.cpus cpuset.cpus.exclusive cpuset.cpus.exclusive.effective cpuset.mems";

    /** All that a container uses is taken to be anonymous memory. */
    private static final String MEMORY_STATISTICS = """
            anon USED
            file 0
            kernel 0
            kernel_stack 0
            pagetables 0
            sock 0
            shmem 0
            file_mapped 0
            file_dirty 0
            inactive_anon 0
            active_anon USED
            inactive_file 0
            active_file 0
            unevictable 0
            slab 0
            """;

    private static final Layer CONSTANT = constantFiles();

    private CgroupFiles() {}

    static Layer of(ContainerRun run, List<Integer> pids, long cores, long nowMillis) {
        long memory = run.usage.memoryBytes(nowMillis);
        String processes = pids.stream().map(pid -> pid + "\n").collect(Collectors.joining());
        return CONSTANT.extend()
                .file("/cgroup.procs", processes)
                .file("/cgroup.threads", processes)
                .file("/cpu.stat.local", "throttled_usec " + throttledMicros(run, nowMillis) + "\n")
                .file("/cpu.weight", run.cgroup.weight() + "\n")
                .file("/cpu.max", run.cgroup.cpuMax() + "\n")
                .file("/cpu.stat", cpuStatistics(run, nowMillis))
                .file("/cpuset.cpus.effective", (cores == 1 ? "0" : "0-" + (cores - 1)) + "\n")
                .file("/memory.max", run.cgroup.memoryMax() + "\n")
                .file("/memory.current", memory + "\n")
                .file("/memory.peak", memory + "\n")
                .file("/memory.stat", MEMORY_STATISTICS.replace("USED", Long.toString(memory)))
                .file("/pids.peak", pids.size() + "\n")
                .file("/pids.current", pids.size() + "\n")
                .build();
    }

    private static Layer constantFiles() {
        Layer.Builder files = Layer.EMPTY.extend();
        Splitter names = Splitter.on(' ');
        names.split(EMPTY).forEach(name -> files.file("/" + name, ""));
        names.split(BLANK).forEach(name -> files.file("/" + name, "\n"));
        TABLE.lines()
                .map(Splitter.on(" : ")::splitToList)
                .forEach(row -> names.split(row.get(0))
                        .forEach(name -> files.file("/" + name, row.get(1).replace(',', '\n') + "\n")));
        return files.build();
    }

    private static long throttledMicros(ContainerRun run, long nowMillis) {
        return (long) (run.usage.throttledMillisAt(nowMillis, run.cgroup) * 1000);
    }

    /** The periods are estimates: those that its use would fill, each of them throttled once it has ever wanted more. */
    private static String cpuStatistics(ContainerRun run, long nowMillis) {
        long usedMicros = (long) (run.usage.cpu.at(nowMillis) * 1000);
        long throttledMicros = throttledMicros(run, nowMillis);
        long periods = run.cgroup.cpuLimitMillis() == 0 ? 0 : 1 + usedMicros / run.cgroup.quotaMicros();
        return "usage_usec " + usedMicros + "\nuser_usec " + usedMicros + "\nsystem_usec 0\nnice_usec 0\nnr_periods "
                + periods
                + "\nnr_throttled " + (throttledMicros == 0 ? 0 : periods) + "\nthrottled_usec " + throttledMicros
                + "\nnr_bursts 0\nburst_usec 0\n";
    }
}
