package dev.kubesim.engine.shell.process;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.MountTable;
import dev.kubesim.engine.shell.files.ProcTree;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code /sys} for the process that is taking a step, but for what is mounted there. Of its devices, only the network's are simulated. */
final class SysFiles implements ProcTree {
    private static final String NETWORK = "/sys/class/net";
    private static final ImmutableSet<String> FOLDERS =
            ImmutableSet.of(SYS, "/sys/class", NETWORK, NETWORK + "/eth0", NETWORK + "/lo", "/sys/firmware", "/sys/fs");
    private static final ImmutableList<String> AT_TOP =
            ImmutableList.of("block", "bus", "class", "dev", "devices", "firmware", "fs", "kernel", "module", "power");
    private static final ImmutableList<String> OF_INTERFACE =
            ImmutableList.of("address", "ifindex", "mtu", "operstate");

    /** The files of a cgroup that hold no true figure, and those whose figures are only plausible. */
    private static final ImmutableSet<String> UNMEASURED = ImmutableSet.of(
            "cpu.pressure", "cpu.weight.nice", "io.pressure", "io.stat", "memory.numa_stat", "memory.pressure");

    private static final ImmutableSet<String> ESTIMATED = ImmutableSet.of("memory.peak", "memory.stat", "pids.peak");

    private final Context context;

    SysFiles(Context context) {
        this.context = context;
    }

    void noteCgroupRead(String name) {
        if (UNMEASURED.contains(name)) {
            context.notice("what a cgroup's " + name + " measures is not simulated");
        } else if (ESTIMATED.contains(name)) {
            context.noteNotice(
                    "a cgroup's peaks and kinds of memory are not simulated: " + name + " shows the present use");
        }
    }

    @Override
    public @Nullable Inode get(String path) {
        String parent = FilePaths.parent(path);
        if (FOLDERS.contains(path) || (parent.equals(SYS) && AT_TOP.contains(FilePaths.name(path)))) {
            return Inode.directory(0555);
        } else if (FilePaths.parent(parent).equals(NETWORK) && OF_INTERFACE.contains(FilePaths.name(path))) {
            return Inode.file(Bytes.EMPTY, 0444);
        } else if (parent.equals(SYS) || parent.equals(NETWORK)) {
            return null;
        }
        throw new NotSimulatedException(path + " is not simulated");
    }

    @Override
    public List<String> list(String directory) {
        if (!FOLDERS.contains(directory)) {
            context.noteNotice("of /sys, only class/net and fs/cgroup are simulated");
        }
        return switch (directory) {
            case SYS -> AT_TOP;
            case "/sys/class" -> List.of("net");
            case "/sys/fs" -> context.isInTerminal() ? List.of() : List.of("cgroup");
            case NETWORK -> List.of("eth0", "lo");
            default -> FilePaths.parent(directory).equals(NETWORK) ? OF_INTERFACE : List.of();
        };
    }

    @Override
    public Bytes read(String path) {
        boolean isLoopback = FilePaths.name(FilePaths.parent(path)).equals("lo");
        return Bytes.utf8(switch (FilePaths.name(path)) {
                    case "address" ->
                        isLoopback ? "00:00:00:00:00:00" : context.place().hardwareAddress();
                    case "ifindex" -> isLoopback ? "1" : "2";
                    case "mtu" -> Integer.toString(LinkSettings.of(context).mtuOf(isLoopback ? "lo" : "eth0"));
                    default -> isLoopback ? "unknown" : "up";
                }
                + "\n");
    }

    @Override
    public void write(String path, Bytes content) {
        throw new FileException(path, FileException.Reason.READ_ONLY);
    }

    @Override
    public String follow(String link) {
        return link;
    }

    @Override
    public Optional<MountTable> rootOf(String folder) {
        return Optional.empty();
    }
}
