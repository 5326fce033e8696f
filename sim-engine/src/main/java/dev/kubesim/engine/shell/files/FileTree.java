package dev.kubesim.engine.shell.files;

import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that a path can lead to: a userland's own files, {@code /proc}, and through that the files of other userlands. */
final class FileTree {
    private static final String INTO_OTHER = "/" + ProcTree.OTHER_ROOT;
    private static final String CGROUP = ProcTree.SYS + "/fs/cgroup/";
    private static final Mount OF_PROC = Mount.of(ProcTree.TOP, "proc");
    private static final Mount OF_SYS = Mount.of(ProcTree.SYS, "sysfs").asReadOnly();

    /** A table, and a path in it. */
    private record Route(MountTable table, String path) {}

    private final MountTable own;
    private final Devices devices;

    FileTree(MountTable own, Devices devices) {
        this.own = own;
        this.devices = devices;
    }

    MountTable own() {
        return own;
    }

    void charge(long nanos) {
        own.charge(nanos);
    }

    /** Present if the path is one of its files. */
    Optional<ProcTree> procOf(String path) {
        if (FilePaths.isWithin(path, ProcTree.SYS)) {
            return FilePaths.isWithin(own.mountOf(path).path(), ProcTree.SYS) ? Optional.empty() : devices.sys();
        }
        return FilePaths.isWithin(path, ProcTree.TOP) && otherRootEnd(path) < 0 ? devices.proc() : Optional.empty();
    }

    @Nullable
    Inode get(String path) {
        Optional<ProcTree> proc = procOf(path);
        if (proc.isPresent()) {
            return proc.get().get(path);
        }
        Route route = route(path);
        return route.table().get(route.path());
    }

    List<String> list(String directory) {
        return procOf(directory).map(proc -> proc.list(directory)).orElseGet(() -> {
            Route route = route(directory);
            return route.table().list(route.path());
        });
    }

    Bytes contentOf(String path, Inode inode) {
        if (inode.type() == Inode.Type.PROGRAM) {
            devices.noteProgramRead();
            return ProgramFiles.bytesOf(inode);
        } else if (path.startsWith(CGROUP)) {
            devices.noteCgroupRead(FilePaths.name(path));
        }
        return procOf(path).map(proc -> proc.read(path)).orElseGet(inode::wholeContent);
    }

    String follow(String path, Inode link) {
        return procOf(path)
                .map(proc -> proc.follow(path))
                .orElseGet(() -> link.content().text());
    }

    Mount mountOf(String path) {
        Route route = route(path);
        return procOf(path).isPresent()
                ? FilePaths.isWithin(path, ProcTree.SYS) ? OF_SYS : OF_PROC
                : route.table().mountOf(route.path());
    }

    FileAccess.Location locate(String path) {
        Route route = route(path);
        Mount mount = route.table().mountOf(route.path());
        return new FileAccess.Location(route.table().volumeOf(mount), mount.inVolume(route.path()));
    }

    boolean leadsToMount(String path) {
        Route route = route(path);
        return route.table().leadsToMount(route.path());
    }

    void put(String path, Inode inode) {
        if (procOf(path).isPresent()) {
            throw new FileException(path, FileException.Reason.NOT_PERMITTED);
        }
        Route route = route(path);
        route.table().put(route.path(), inode);
    }

    void link(String existing, String added) {
        Route route = route(existing);
        route.table().link(route.path(), route(added).path());
    }

    /** Whether a file could move from one to the other without being copied. */
    boolean areInOneMount(String path, String other) {
        return mountOf(path).equals(mountOf(other))
                && locate(path).volume().equals(locate(other).volume());
    }

    void delete(String path) {
        Route route = route(path);
        route.table().delete(route.path());
    }

    private Route route(String path) {
        int end = otherRootEnd(path);
        if (end < 0 || devices.proc().isEmpty()) {
            return new Route(own, path);
        }
        MountTable other = devices.proc()
                .flatMap(proc -> proc.rootOf(path.substring(0, end - INTO_OTHER.length())))
                .orElseThrow(() -> new FileException(path, FileException.Reason.PERMISSION_DENIED));
        return new Route(other, end == path.length() ? "/" : path.substring(end));
    }

    /** Where {@code /proc/PID/.root} ends in the path, or -1. */
    private static int otherRootEnd(String path) {
        int slash = FilePaths.isWithin(path, ProcTree.TOP) ? path.indexOf('/', ProcTree.TOP.length() + 1) : -1;
        return slash > 0 && FilePaths.isWithin(path.substring(slash), INTO_OTHER) ? slash + INTO_OTHER.length() : -1;
    }
}
