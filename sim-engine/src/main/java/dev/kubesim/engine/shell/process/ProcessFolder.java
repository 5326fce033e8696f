package dev.kubesim.engine.shell.process;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.MountTable;
import dev.kubesim.engine.shell.files.ProcTree;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process's folder of {@code /proc}. Names are paths below it, and "" is the folder itself. */
record ProcessFolder(Context context, VisibleProcess process) {
    /** Where the links in {@code fd} lead. No listing shows it. */
    static final String OPEN_FILES = ".fd";

    private static final Inode OPEN_FILE = new Inode(Inode.Type.DEVICE, Bytes.EMPTY, 0666, 0, 0, 0);
    private static final ImmutableSet<String> NOT_SIMULATED = ImmutableSet.copyOf(
            Splitter.on(' ')
                    .split(
                            "arch_status autogroup auxv clear_refs coredump_filter cpuset fdinfo io loginuid map_files maps mem mountstats net "
                                    + "numa_maps oom_adj oom_score pagemap personality projid_map sched schedstat sessionid setgroups smaps smaps_rollup stack statm syscall timers wchan"));

    /** A link that may not be followed shows no target either. */
    @Nullable
    Inode get(String name) {
        Inode inode = describe(name);
        if (inode != null && inode.isSymlink() && !context.namespace().mayInspect(process)) {
            inode = Inode.symlink("");
        }
        return inode == null
                ? null
                : inode.ownedBy(process.user.uid(), process.user.gid()).modifiedAt(process.startMillis);
    }

    private @Nullable Inode describe(String name) {
        if (NOT_SIMULATED.contains(name)) {
            throw new NotSimulatedException("/proc/PID/" + name + " is not simulated");
        } else if (ProcessFiles.ALL.containsKey(name)) {
            return Inode.file(Bytes.EMPTY, name.equals("environ") ? 0400 : 0444);
        }
        String last = FilePaths.name(name);
        return switch (FilePaths.parent(name)) {
            case "fd" ->
                descriptor(last).map(open -> Inode.symlink(shown(open))).orElse(null);
            case OPEN_FILES -> descriptor(last).map(open -> OPEN_FILE).orElse(null);
            case "task" -> last.equals(Integer.toString(process.pid)) ? Inode.symlink("..") : null;
            case "ns" ->
                ProcessFiles.NAMESPACES.contains(last)
                        ? Inode.symlink(new ProcessFiles(context, process).namespace(last))
                        : null;
            default ->
                switch (name) {
                    case "exe" -> Inode.symlink(executable());
                    case "", "attr", "ns", "task", OPEN_FILES -> Inode.directory(0555);
                    case "fd" -> Inode.directory(0500);
                    case "root" -> Inode.symlink("/");
                    case "cwd" -> Inode.symlink(directory());
                    default -> null;
                };
        };
    }

    List<String> list(String name) {
        return switch (name) {
            case "" ->
                Stream.concat(
                                ProcessFiles.ALL.keySet().stream()
                                        .map(path -> FilePaths.components(path).get(0)),
                                Stream.of("cwd", "exe", "fd", "ns", "root", "task"))
                        .sorted()
                        .toList();
            case "attr" -> List.of("current");
            case "task" -> List.of(Integer.toString(process.pid));
            case "ns" -> ProcessFiles.NAMESPACES;
            default ->
                process.state == null
                        ? List.of()
                        : process.state.descriptors.headMap(Descriptors.FIRST_PRIVATE).keySet().stream()
                                .map(String::valueOf)
                                .sorted()
                                .toList();
        };
    }

    String read(String name) {
        if (name.equals("environ")) {
            requireAccess(name);
        }
        return requireNonNull(ProcessFiles.ALL.get(name)).apply(new ProcessFiles(context, process));
    }

    String follow(String name) {
        requireAccess(name);
        String root = process.userland().equals(context.userland()) ? "" : path(ProcTree.OTHER_ROOT);
        return switch (name) {
            case "root" -> root + "/";
            case "cwd" -> root + directory();
            case "exe" -> root + executable();
            default ->
                name.startsWith("fd/")
                        ? path(OPEN_FILES + "/" + FilePaths.name(name))
                        : name.startsWith("task/") ? path("") : "/dev/null";
        };
    }

    Optional<MountTable> root() {
        Userlands userlands = context.processes().userlands();
        if (!context.namespace().mayInspect(process)) {
            return Optional.empty();
        } else if (process.state != null) {
            return Optional.of(userlands.mountTable(process.userland(), userlands.spec(process.userland())));
        } else if (process.pausedPod.isEmpty()) {
            return Optional.of(new MountTable(
                    userlands.volumes(),
                    "",
                    Layer.EMPTY,
                    true,
                    List.of(Mount.of("/", context.surroundings().diskUnder(context.userland())))));
        }
        return Optional.of(new MountTable(
                userlands.volumes(),
                "",
                Layer.EMPTY.extend().program("/pause", "pause").build(),
                true,
                List.of()));
    }

    Optional<Descriptor> descriptor(String number) {
        ProcessState state = process.state;
        return Optional.ofNullable(Ints.tryParse(number))
                .filter(found -> found < Descriptors.FIRST_PRIVATE)
                .map(found -> state == null ? null : state.descriptors.get(found));
    }

    /** The file is looked for anew, along the path that the process has now. */
    private String executable() {
        ProcessState state = process.state;
        if (state == null) {
            return process.command.get(0);
        }
        Userlands userlands = context.processes().userlands();
        FileAccess files =
                userlands.files(process.userland(), userlands.spec(process.userland()), User.ROOT, state.directory);
        return Executable.search(files, state.command.get(0), state.environment.get("PATH"))
                .map(files::realPath)
                .orElse(state.command.get(0) + " (deleted)");
    }

    private String directory() {
        return process.state == null ? "/" : process.state.directory;
    }

    private String path(String name) {
        return ProcTree.TOP + "/" + process.pid + "/" + name;
    }

    private void requireAccess(String name) {
        if (!context.namespace().mayInspect(process)) {
            throw new FileException(path(name), FileException.Reason.PERMISSION_DENIED);
        }
    }

    private static String shown(Descriptor descriptor) {
        return switch (descriptor.type()) {
            case NULL -> "/dev/null";
            case ZERO -> "/dev/zero";
            case FULL -> "/dev/full";
            case RANDOM -> "/dev/urandom";
            case FILE, PROC_FILE -> descriptor.name();
            case PIPE_READER, PIPE_WRITER -> pipe(descriptor.dataTopic());
            case SOCKET -> pipe(descriptor.dataTopic()).replace("pipe", "socket");
            case OWNER_STDOUT, OWNER_STDERR -> pipe(descriptor.type() + descriptor.name());
        };
    }

    private static String pipe(String name) {
        return "pipe:[" + (10_000 + Math.floorMod(name.hashCode(), 90_000)) + "]";
    }
}
