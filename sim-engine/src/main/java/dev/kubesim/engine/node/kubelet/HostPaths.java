package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSetMultimap;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.machine.Disk;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.VolumeFiles;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and makes what a volume names on its node's disk (pkg/volume/hostpath). */
final class HostPaths {
    private enum Kind {
        FOLDER("directory"),
        FILE("file"),
        SOCKET("socket file"),
        CHARACTER_DEVICE("character device"),
        BLOCK_DEVICE("block device");

        final String words;

        Kind(String words) {
            this.words = words;
        }
    }

    /** What Pods commonly borrow from a node's own system. A lab's node has an empty file or folder in its place. */
    private static final ImmutableSetMultimap<Kind, String> SYSTEM = ImmutableSetMultimap.<Kind, String>builder()
            .putAll(
                    Kind.FOLDER,
                    paths("/ /boot /dev /etc /etc/cni/net.d /etc/kubernetes /etc/kubernetes/manifests"
                            + " /etc/kubernetes/pki /etc/ssl/certs /lib/modules /opt/cni/bin /proc /run /run/containerd /sys"
                            + " /sys/fs/cgroup /usr /usr/bin /var /var/lib /var/lib/containerd /var/lib/kubelet /var/log"
                            + " /var/log/containers /var/log/pods /var/run"))
            .putAll(
                    Kind.FILE,
                    paths("/etc/group /etc/hostname /etc/hosts /etc/localtime /etc/machine-id /etc/os-release"
                            + " /etc/passwd /etc/resolv.conf /etc/shadow /etc/timezone /run/xtables.lock"))
            .putAll(Kind.SOCKET, paths("/run/containerd/containerd.sock /var/run/containerd/containerd.sock"))
            .putAll(Kind.CHARACTER_DEVICE, paths("/dev/fuse /dev/kmsg /dev/net/tun /dev/null /dev/urandom /dev/zero"))
            .build();

    private final Notices notices;
    private final Volumes volumes;

    HostPaths(Notices notices, Volumes volumes) {
        this.notices = notices;
        this.volumes = volumes;
    }

    private static List<String> paths(String text) {
        return Splitter.on(' ').splitToList(text);
    }

    void setUp(PodPass pass, VolumeLocation location) throws Blocked {
        Disk disk = pass.kubelet.disk();
        String path = location.path();
        Kind found = kindOf(disk, path);
        String type = location.type() == VolumeLocation.Type.LOCAL
                ? ""
                : location.source().string("type");
        Kind wanted = wantedBy(type, found);
        if (found == null && location.type() == VolumeLocation.Type.LOCAL) {
            throw Blocked.mount("MountVolume.NewMounter initialization failed for volume \"" + location.name()
                    + "\" : path \"" + path + "\" does not exist");
        } else if (found == null
                && wanted == Kind.FILE
                && type.endsWith("OrCreate")
                && kindOf(disk, FilePaths.parent(path)) == null) {
            throw Blocked.setUp(location.name(), "open " + path + ": no such file or directory");
        } else if (found == null ? !type.isEmpty() && !type.endsWith("OrCreate") : found != wanted) {
            throw Blocked.setUp(location.name(), "hostPath type check failed: " + path + " is not a " + wanted.words);
        }
        if (SYSTEM.containsValue(path)) {
            notices.on(
                    pass.pod,
                    "the node's own files are not simulated, so " + path + " holds only what Pods have written there");
        }
        if (!disk.holds(path)) {
            make(disk, path, wanted);
        }
    }

    private static @Nullable Kind kindOf(Disk disk, String path) {
        for (Kind kind : SYSTEM.keySet()) {
            if (SYSTEM.containsEntry(kind, path)) {
                return kind;
            }
        }
        return disk.isDirectory(path) ? Kind.FOLDER : disk.holds(path) ? Kind.FILE : null;
    }

    /** With no type, anything will do, and the runtime makes a folder if there is nothing. */
    private static Kind wantedBy(String type, @Nullable Kind found) {
        return switch (type) {
            case "Directory", "DirectoryOrCreate" -> Kind.FOLDER;
            case "File", "FileOrCreate" -> Kind.FILE;
            case "Socket" -> Kind.SOCKET;
            case "CharDevice" -> Kind.CHARACTER_DEVICE;
            case "BlockDevice" -> Kind.BLOCK_DEVICE;
            default -> found == null ? Kind.FOLDER : found;
        };
    }

    /** It is root's, and only root may write it, unless it is /tmp. */
    private void make(Disk disk, String path, Kind kind) {
        if (FilePaths.isWithin(path, "/tmp") && !disk.holds("/tmp")) {
            VolumeFiles.open(volumes, disk.volume()).create(VolumeFiles.pathOf("/tmp"), Inode.directory(01777));
        }
        if (kind == Kind.FOLDER) {
            disk.makeDirectories(path);
        } else {
            disk.write(path, Bytes.EMPTY);
        }
    }
}
