package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.shell.files.Devices;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.MountTable;
import dev.kubesim.engine.shell.files.User;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.UserlandSpec;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/** Where containers' files are: the nodes' disks, Pods' volumes, and the files that the system provides. */
public final class Storage {
    private static final String CGROUP_FILES = "cgroup";
    private static final String SCRATCH_MOUNT = "/volume";

    private final Inventory inventory;
    private final Volumes volumes;

    Storage(Inventory inventory, Volumes volumes) {
        this.inventory = inventory;
        this.volumes = volumes;
        volumes.generate(
                CGROUP_FILES,
                (userland, unused) -> inventory
                        .running(userland)
                        .map(run -> CgroupFiles.of(run, inventory.kernel.now()))
                        .orElse(Layer.EMPTY));
    }

    public Volumes volumes() {
        return volumes;
    }

    /** The volume that is a node's own disk, which hostPath volumes are parts of. */
    public static String nodeVolume(String node) {
        return "node:" + node;
    }

    /** A volume's files as root sees them, with its top at the path that {@link #pathIn} gives. */
    public FileAccess open(String volume) {

        return new FileAccess(
                new MountTable(volumes, "", Layer.EMPTY, true, List.of(Mount.of(SCRATCH_MOUNT, volume))),
                User.ROOT,
                "/",
                022,
                Devices.NONE);
    }

    public static String pathIn(String path) {
        return FilePaths.absolute("/", SCRATCH_MOUNT + FilePaths.absolute("/", path));
    }

    /** @throws FileException if the lab has no room for it */
    public void writeOnNode(String node, String path, String text) {
        FileAccess disk = open(nodeVolume(node));
        disk.makeDirectories(FilePaths.parent(pathIn(path)));
        disk.write(pathIn(path), Bytes.utf8(text));
    }

    public void removeFromNode(String node, String path) {
        FileAccess disk = open(nodeVolume(node));
        if (disk.find(pathIn(path)).filter(Inode::isRegular).isPresent()) {
            disk.delete(pathIn(path));
        }
    }

    /** What a container has written outside its volumes. */
    public long writableLayerBytes(ContainerRun run) {
        return volumes.usedBytes(MountTable.rootVolume(run.userland));
    }

    UserlandSpec userlandFor(Sandbox sandbox, ContainerRun run, ContainerConfig config) {
        List<Mount> mounts = new ArrayList<>(List.of(
                Mount.generated("/sys/fs/cgroup", CGROUP_FILES, ""), Mount.of("/dev/shm", sharedMemory(sandbox))));
        mounts.addAll(config.mounts());
        return new UserlandSpec(sandbox.hostname, ImageLayers.nameOf(run.image), mounts, config.readOnlyRoot());
    }

    /** The runtime makes the working directory if the image lacks it, even under a read-only root. */
    void makeWorkingDirectory(ContainerRun run) {
        if (!run.directory.equals("/")) {
            UserlandSpec spec = inventory.userlands.spec(run.userland);
            UserlandSpec writable = new UserlandSpec(spec.hostname(), spec.image(), spec.mounts(), false);
            inventory.userlands.files(run.userland, writable, User.ROOT, "/").makeDirectories(run.directory);
        }
    }

    void removeSharedMemory(Sandbox sandbox) {
        volumes.remove(sharedMemory(sandbox));
    }

    private static String sharedMemory(Sandbox sandbox) {
        return "shm:" + sandbox.podUid;
    }
}
