package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.MountTable;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.shell.process.UserlandSpec;
import java.util.ArrayList;
import java.util.List;

/** Where a container's files are: what it writes over its image, its mounts, and those that the system provides. */
final class Storage {
    private static final String CGROUP_FILES = "cgroup";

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

    /** What a container has written outside its volumes. */
    long writableLayerBytes(ContainerRun run) {
        return volumes.usedBytes(MountTable.rootVolume(run.userland));
    }

    UserlandSpec userlandFor(Sandbox sandbox, ContainerRun run, ContainerConfig config) {
        List<Mount> mounts = new ArrayList<>(List.of(
                Mount.generated("/sys/fs/cgroup", CGROUP_FILES, ""), Mount.of("/dev/shm", sharedMemory(sandbox))));
        mounts.addAll(config.mounts());
        return new UserlandSpec(
                UserlandSpec.Kind.CONTAINER,
                sandbox.hostname,
                ImageLayers.nameOf(run.image),
                mounts,
                config.readOnlyRoot(),
                config.isolation());
    }

    /** The runtime makes the working directory if the image lacks it, even under a read-only root. */
    void makeWorkingDirectory(ContainerRun run) {
        if (!run.directory.equals("/")) {
            UserlandSpec spec = inventory.userlands.spec(run.userland);
            UserlandSpec writable = new UserlandSpec(spec.kind(), spec.hostname(), spec.image(), spec.mounts(), false);
            inventory.userlands.filesAsSystem(run.userland, writable).makeDirectories(run.directory);
        }
    }

    void removeSharedMemory(Sandbox sandbox) {
        volumes.remove(sharedMemory(sandbox));
    }

    private static String sharedMemory(Sandbox sandbox) {
        return "shm:" + sandbox.podUid;
    }
}
