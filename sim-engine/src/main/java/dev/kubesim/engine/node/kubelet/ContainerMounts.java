package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.node.runtime.BindMount;
import dev.kubesim.engine.node.runtime.ContainerRun;
import dev.kubesim.engine.node.runtime.RuntimeService;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.shell.files.VolumeFiles;
import dev.kubesim.engine.shell.files.Volumes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** Says where a container finds its Pod's volumes and network files (makeMounts in pkg/kubelet/kubelet_pods.go). */
final class ContainerMounts {
    private static final int MAX_SUB_PATH_LENGTH = 1024;
    private static final String NETWORK = "network";
    private static final Mount HOSTS = networkFile("hosts");
    private static final List<Mount> SANDBOX_FILES = List.of(networkFile("hostname"), networkFile("resolv.conf"));

    private final Volumes files;
    private final PodVolumes volumes;
    private final ProjectedVolumes projected;

    ContainerMounts(
            PodManager pods, RuntimeService runtime, Volumes files, PodVolumes volumes, ProjectedVolumes projected) {
        this.files = files;
        this.volumes = volumes;
        this.projected = projected;
        files.generate(
                NETWORK,
                (userland, unused) -> runtime.runOf(userland)
                        .map(run -> NetworkFiles.of(
                                pods.get(run.podUid()).pod(),
                                runtime.sandbox(run.podUid()).orElseThrow()))
                        .orElse(Layer.EMPTY));
        files.overlay(
                NETWORK,
                userland -> NetworkFiles.volumeOf(
                        runtime.runOf(userland).map(ContainerRun::podUid).orElse("")));
    }

    private static Mount networkFile(String name) {
        return Mount.generated("/etc/" + name, NETWORK, "").withSubPath(name).asWritable();
    }

    List<BindMount> of(PodContainer container, Map<String, String> variables, boolean readOnlyRoot) throws Blocked {
        projected.beginMounts(container);
        List<BindMount> mounts = new ArrayList<>();
        for (JsonObject spec : container.spec().json().objects("volumeMounts")) {
            BindMount bind = mountOf(container, spec, subPathOf(spec, variables), mounts.size());
            mounts.add(
                    spec.bool("readOnly")
                            ? new BindMount(bind.mount().asReadOnly(), bind.hostPath(), bind.isFolder())
                            : bind);
        }
        Pod pod = container.pass().pod;
        if (isFree(HOSTS, mounts)) {
            // The kubelet writes this file anew for each container that it starts.
            files.removeFile(NetworkFiles.volumeOf(pod.uid()), HOSTS.subPath());
            mounts.add(new BindMount(HOSTS, VolumeLocation.folderOf(pod) + "/etc-hosts", false));
        }
        for (Mount file : SANDBOX_FILES) {
            if (isFree(file, mounts)) {
                mounts.add(new BindMount(
                        readOnlyRoot ? file.asReadOnly() : file,
                        "/var/lib/containerd/io.containerd.grpc.v1.cri/sandboxes/" + pod.uid() + file.subPath(),
                        false));
            }
        }
        return mounts;
    }

    private static boolean isFree(Mount usual, List<BindMount> mounts) {
        return mounts.stream().noneMatch(bind -> bind.mount().path().equals(usual.path()));
    }

    /** Absolute, and "/" if there is none. */
    private static String subPathOf(JsonObject spec, Map<String, String> variables) throws Blocked {
        String subPath = spec.string("subPath");
        if (spec.has("subPathExpr")) {
            SortedSet<String> missing = new TreeSet<>();
            subPath = Variables.expand(spec.string("subPathExpr"), name -> {
                String value = variables.getOrDefault(name, "");
                if (value.isEmpty()) {
                    missing.add(name);
                }
                return value;
            });
            if (!missing.isEmpty()) {
                throw Blocked.configuration("missing value for " + String.join(", ", missing));
            }
        }
        if (subPath.startsWith("/")) {
            throw Blocked.configuration("error SubPath `" + subPath + "` must not be an absolute path");
        } else if (("/" + subPath + "/").contains("/../")) {
            throw Blocked.configuration("unable to provision SubPath `" + subPath + "`: must not contain '..'");
        }
        return FilePaths.absolute("/", subPath);
    }

    private BindMount mountOf(PodContainer container, JsonObject spec, String subPath, int index) throws Blocked {
        Pod pod = container.pass().pod;
        String name = spec.string("name");
        String path = spec.string("mountPath");
        JsonObject volume = PodVolumes.find(pod, name)
                .orElseThrow(() -> Blocked.configuration(
                        "cannot find volume \"" + name + "\" to mount into container \"" + container.name() + "\""));
        boolean isWhole = subPath.equals("/");
        BinaryOperator<String> hostPath = (known, whole) -> isWhole
                ? whole
                : VolumeLocation.folderOf(pod) + "/volume-subpaths/" + known + "/" + container.name() + "/" + index;
        if (Projection.isProjected(volume)) {
            return projected.mountOf(
                    container, volume, path, subPath, hostPath.apply(name, Projection.folderOf(pod, volume)));
        }
        VolumeLocation location = volumes.locate(container.pass(), volume);
        FileAccess stored = VolumeFiles.open(files, location.volume());
        String source = FilePaths.absolute("/", location.path() + subPath);
        try {
            makeSubPath(stored, location.path(), source);
        } catch (FileException refusal) {
            throw Blocked.configuration("failed to prepare subPath for volumeMount \"" + name + "\" of container \""
                    + container.name() + "\"");
        }
        Mount mount = Mount.of(path, location.volume()).withSubPath(source);
        return new BindMount(
                location.readOnly() ? mount.asReadOnly() : mount,
                hostPath.apply(location.name(), location.hostPath(pod)),
                stored.find(VolumeFiles.pathOf(source)).map(Inode::isDirectory).orElse(true));
    }

    /** A subPath that names nothing becomes a folder, with the mode of the volume's own. */
    private static void makeSubPath(FileAccess stored, String top, String path) {
        Optional<Inode> topFolder = stored.find(VolumeFiles.pathOf(top));
        if (path.length() > top.length() + MAX_SUB_PATH_LENGTH) {
            throw new FileException(path, FileException.Reason.NAME_TOO_LONG);
        } else if (!path.equals(top) && topFolder.isPresent() && !stored.exists(VolumeFiles.pathOf(path))) {
            makeSubPath(stored, top, FilePaths.parent(path));
            stored.makeDirectory(VolumeFiles.pathOf(path));
            stored.changeAttributes(
                    VolumeFiles.pathOf(path),
                    folder -> folder.withMode(topFolder.get().mode()));
        }
    }
}
