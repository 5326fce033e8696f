package dev.kubesim.engine.node.runtime;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.files.Credentials;
import dev.kubesim.engine.shell.files.Devices;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.MountTable;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Puts a container's tree of files together, one mount after another, as runc does (libcontainer/rootfs_linux.go). */
final class RootFileSystem {
    private static final Comparator<BindMount> SHALLOW_FIRST = Comparator.comparingInt(
            bind -> CharMatcher.is('/').countIn(bind.mount().path()));

    private static final ImmutableSet<String> REPLACEABLE_IN_PROC = ImmutableSet.of(
            "/proc/cpuinfo",
            "/proc/diskstats",
            "/proc/loadavg",
            "/proc/meminfo",
            "/proc/net/dev",
            "/proc/slabinfo",
            "/proc/stat",
            "/proc/swaps",
            "/proc/uptime");

    private final Volumes volumes;
    private final String userland;
    private final Layer image;
    private final List<Mount> mounts;

    /** @param system those that every container has */
    RootFileSystem(Volumes volumes, String userland, Layer image, List<Mount> system) {
        this.volumes = volumes;
        this.userland = userland;
        this.image = image;
        this.mounts = new ArrayList<>(system);
    }

    List<Mount> mounts() {
        return mounts;
    }

    void mountAll(List<BindMount> binds) throws StartError {
        for (BindMount bind : ImmutableList.sortedCopyOf(SHALLOW_FIRST, binds)) {
            mount(bind);
        }
    }

    /** The runtime makes the working directory if the image lacks it, even under a read-only root. */
    void makeWorkingDirectory(String path) throws StartError {
        try {
            files().makeDirectories(path);
        } catch (FileException refusal) {
            throw StartError.duringInit("mkdir " + nearestMissing(path) + ": " + cause(refusal));
        }
    }

    /** The first folder on the way that is none. */
    private String nearestMissing(String path) {
        String parent = FilePaths.parent(path);
        return parent.equals("/") || files().isDirectory(parent) ? path : nearestMissing(parent);
    }

    private void mount(BindMount bind) throws StartError {
        FileAccess files = files();
        String target = bind.mount().path();
        if (FilePaths.isWithin(target, "/proc") && !isAllowedInProc(bind)) {
            throw StartError.duringInit(
                    failedMount(bind) + "create mount destination for " + target + " mount: check proc-safety of "
                            + target + " mount: \"" + root() + target + "\" cannot be mounted because it is "
                            + (target.equals("/proc") ? "not of type proc" : "inside /proc"));
        }
        try {
            target = resolve(files, target);
            Inode covered = files.find(target).orElse(null);
            if (covered == null) {
                makeMountPoint(files, target, bind.isFolder());
            } else if (covered.isDirectory() != bind.isFolder()) {
                throw new FileException(target, FileException.Reason.NOT_DIRECTORY);
            }
        } catch (FileException refusal) {
            throw StartError.duringInit(failedMount(bind) + failedCall(bind, target, refusal) + ": " + cause(refusal));
        }
        mounts.add(bind.mount().at(target));
    }

    /** checkProcMount: only a node's own /proc may cover it, and only the files that LXCFS replaces may be mounted within it. */
    private static boolean isAllowedInProc(BindMount bind) {
        return bind.mount().path().equals("/proc")
                ? bind.hostPath().equals("/proc")
                : REPLACEABLE_IN_PROC.contains(bind.mount().path());
    }

    private static String failedMount(BindMount bind) {
        return "error mounting \"" + bind.hostPath() + "\" to rootfs at \""
                + bind.mount().path() + "\": ";
    }

    private String root() {
        return "/run/containerd/io.containerd.runtime.v2.task/k8s.io/" + ContainerRun.idOf(userland) + "/rootfs";
    }

    /** Follows the links in as much of the path as there is. */
    private static String resolve(FileAccess files, String path) {
        try {
            return files.realPath(path);
        } catch (FileException refusal) {
            if (refusal.reason() != FileException.Reason.NOT_FOUND) {
                throw refusal;
            }
            return FilePaths.join(resolve(files, FilePaths.parent(path)), FilePaths.name(path));
        }
    }

    /** One in the image takes no room, since the mount implies it. One in a volume stays there. */
    private void makeMountPoint(FileAccess files, String target, boolean isFolder) {
        if (mounts.stream().anyMatch(outer -> FilePaths.isWithin(target, outer.path()))) {
            files.makeDirectories(isFolder ? target : FilePaths.parent(target));
            if (!isFolder) {
                files.write(target, Bytes.EMPTY);
            }
        }
    }

    private String failedCall(BindMount bind, String target, FileException refusal) {
        String root = root();
        String creating = "create mount destination for " + bind.mount().path() + " mount: ";
        if (bind.isFolder()) {
            String stuckAt = root + nearestMissing(target);
            return creating
                    + (refusal.reason() == FileException.Reason.READ_ONLY ? "mkdirat " : "cannot mkdir in ")
                    + stuckAt;
        }
        return refusal.reason() == FileException.Reason.NOT_DIRECTORY
                ? "mount " + bind.hostPath() + ":" + bind.mount().path() + " (via /proc/self/fd/6), flags: 0x5001"
                : creating + "create target of file bind-mount: mknod regular file " + root + target;
    }

    private static String cause(FileException refusal) {
        return StartError.describe(
                refusal.reason() == FileException.Reason.EXISTS
                        ? FileException.Reason.NOT_DIRECTORY
                        : refusal.reason());
    }

    private FileAccess files() {
        return new FileAccess(
                new MountTable(volumes, userland, image, false, mounts), Credentials.SYSTEM, "/", 022, Devices.NONE);
    }
}
