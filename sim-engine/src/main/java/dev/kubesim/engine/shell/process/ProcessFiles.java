package dev.kubesim.engine.shell.process;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The text of the files in one process's folder of {@code /proc}. */
record ProcessFiles(Context context, VisibleProcess process) {
    static final ImmutableSortedMap<String, Function<ProcessFiles, String>> ALL =
            ImmutableSortedMap.<String, Function<ProcessFiles, String>>naturalOrder()
                    .put(
                            "attr/current",
                            files -> files.process.isolation.appArmor()
                                    ? "cri-containerd.apparmor.d (enforce)\n"
                                    : "runc (unconfined)\n")
                    .put("cgroup", ProcessFiles::cgroup)
                    .put("cmdline", files -> String.join("\0", files.process.command) + "\0")
                    .put("comm", files -> files.process.name() + "\n")
                    .put("environ", ProcessFiles::environment)
                    .put("gid_map", ProcessFiles::identityMap)
                    .put("limits", files -> files.process.allowances().describe())
                    .put("mountinfo", ProcessFiles::mountDetails)
                    .put("mounts", ProcessFiles::mounts)
                    .put(
                            "oom_score_adj",
                            files -> files.place()
                                            .map(Surroundings.Place::oomScoreAdjustment)
                                            .orElse(-998) + "\n")
                    .put("stat", ProcessFiles::statistics)
                    .put("status", ProcessFiles::status)
                    .put("uid_map", ProcessFiles::identityMap)
                    .build();

    static final ImmutableList<String> NAMESPACES =
            ImmutableList.of("cgroup", "ipc", "mnt", "net", "pid", "time", "user", "uts");

    private static final long FIRST_OF_MACHINE = 4_026_531_834L;
    private static final long FIRST_OF_CONTAINER = 4_026_532_000L;
    private static final int NAMESPACE_NUMBERS = 1_000_000;
    private static final int TICK_MILLIS = 10;
    private static final ImmutableMap<String, String> STATES =
            ImmutableMap.of("R", "running", "S", "sleeping", "T", "stopped", "Z", "zombie");
    private static final int FIRST_MOUNT = 700;

    /** What the link {@code ns/KIND} shows. Two processes share a namespace if it shows the same. */
    String namespace(String kind) {
        Surroundings.Place place = place().orElse(null);
        String owner = place == null
                ? ""
                : switch (kind) {
                    case "cgroup", "mnt" -> process.userland();
                    case "ipc" -> place.pod();
                    case "net", "uts" -> place.hostNetwork() ? "" : place.pod();
                    case "pid" ->
                        process.isolation.sharesNodeProcesses()
                                ? ""
                                : context.processes().userlands().pidNamespaceOf(process.userland());
                    default -> "";
                };
        long number = owner.isEmpty()
                ? FIRST_OF_MACHINE
                        + List.of("time", "cgroup", "pid", "user", "uts", "ipc", "net", "mnt")
                                .indexOf(kind)
                : FIRST_OF_CONTAINER + Math.floorMod((kind + owner).hashCode(), NAMESPACE_NUMBERS);
        return kind + ":[" + number + "]";
    }

    private Optional<Surroundings.Place> place() {
        return process.state == null
                ? Optional.empty()
                : Optional.of(context.surroundings().placeOf(process.userland()));
    }

    private String identityMap() {
        return "         0          0 4294967295\n";
    }

    /** A container that is not privileged has a cgroup namespace, so paths are relative to its own. */
    private String cgroup() {
        String path = place().map(Surroundings.Place::cgroup).orElse("/init.scope");
        if (context.isolation().privileged()) {
            return "0::" + path + "\n";
        }
        List<String> own = FilePaths.components(context.place().cgroup());
        List<String> other = FilePaths.components(path);
        int shared = 0;
        while (shared < Math.min(own.size(), other.size()) && own.get(shared).equals(other.get(shared))) {
            shared++;
        }
        return "0::/" + "../".repeat(own.size() - shared) + String.join("/", other.subList(shared, other.size()))
                + "\n";
    }

    private String environment() {
        return process.state == null
                ? ""
                : process.state.environment.entrySet().stream()
                        .map(variable -> variable.getKey() + "=" + variable.getValue() + "\0")
                        .collect(Collectors.joining());
    }

    private List<FileSystem> fileSystems() {
        if (process.state == null) {
            throw new NotSimulatedException("the mounts of " + process.name + " are not simulated");
        }
        return FileSystem.of(context, process.userland());
    }

    private String mountDetails() {
        context.noteNotice(
                "the folders of the node that /proc/PID/mountinfo names as its mounts' sources are not simulated");
        StringBuilder text = new StringBuilder();
        int id = FIRST_MOUNT;
        for (FileSystem mount : fileSystems()) {
            text.append(Joiner.on(' ')
                    .join(
                            id,
                            id == FIRST_MOUNT ? 1 : FIRST_MOUNT,
                            "0:" + (id++ - FIRST_MOUNT + 50),
                            "/",
                            mount.path().replace(" ", "\\040"),
                            mount.options(),
                            "-",
                            mount.type(),
                            mount.device(),
                            "rw\n"));
        }
        return text.toString();
    }

    private String mounts() {
        return fileSystems().stream()
                .map(mount -> String.join(
                        " ",
                        mount.device(),
                        mount.path().replace(" ", "\\040"),
                        mount.type(),
                        mount.options(),
                        "0 0\n"))
                .collect(Collectors.joining());
    }

    /** The fields up to the resident size. */
    private String statistics() {
        long startTicks = (process.startMillis - context.place().bootMillis()) / TICK_MILLIS;
        return process.pid + " (" + process.name() + ") " + process.stateLetter() + " " + process.parentPid + " "
                + process.pid + " " + process.pid + " 0 -1 4194560 0 0 0 0 0 0 0 0 "
                + (20 + process.allowances().niceness()) + " "
                + process.allowances().niceness() + " 1 0 " + startTicks + " "
                + process.virtualBytes() + " " + (process.residentBytes() >> 12) + "\n";
    }

    private String status() {
        ProcessState state = process.state == null ? new ProcessState() : process.state;
        long effective = process.credentials().capabilities().mask();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("Name", process.name());
        fields.put("Umask", String.format(Locale.ROOT, "%04o", state.umask));
        fields.put("State", process.stateLetter() + " (" + STATES.get(process.stateLetter()) + ")");
        fields.put("Tgid", process.pid);
        fields.put("Ngid", 0);
        fields.put("Pid", process.pid);
        fields.put("PPid", process.parentPid);
        fields.put("TracerPid", 0);
        fields.put("Uid", Joiner.on('\t').join(Collections.nCopies(4, process.user.uid())));
        fields.put("Gid", Joiner.on('\t').join(Collections.nCopies(4, process.user.gid())));
        fields.put("FDSize", 64);
        fields.put("Groups", Joiner.on(' ').join(process.user.groups()) + " ");
        fields.put(
                "NSpid",
                process.localPid == process.pid || process.state == null
                        ? process.pid
                        : process.pid + "\t" + process.localPid);
        fields.put("VmSize", kilobytes(process.virtualBytes()));
        fields.put("VmRSS", kilobytes(process.residentBytes()));
        fields.put("VmSwap", kilobytes(0));
        fields.put("Threads", 1);
        fields.put("SigIgn", mask(state.ignored));
        fields.put("SigCgt", mask(state.trapped));
        fields.put("CapInh", mask(0));
        fields.put("CapPrm", mask(effective));
        fields.put("CapEff", mask(effective));
        fields.put("CapBnd", mask(process.isolation.capabilities().mask()));
        fields.put("CapAmb", mask(0));
        fields.put("NoNewPrivs", process.isolation.noNewPrivileges() ? 1 : 0);
        fields.put("Seccomp", process.isolation.seccomp() ? 2 : 0);
        fields.put("Seccomp_filters", process.isolation.seccomp() ? 1 : 0);
        fields.put(
                "Cpus_allowed_list",
                context.place().cores() == 1 ? "0" : "0-" + (context.place().cores() - 1));
        return Joiner.on('\n').withKeyValueSeparator(":\t").join(fields) + "\n";
    }

    private static String kilobytes(long bytes) {
        return String.format(Locale.ROOT, "%8d kB", bytes >> 10);
    }

    private static String mask(Set<Signal> signals) {
        return mask(signals.stream()
                .mapToLong(signal -> 1L << (signal.number() - 1))
                .sum());
    }

    private static String mask(long bits) {
        return String.format(Locale.ROOT, "%016x", bits);
    }
}
