package dev.kubesim.engine.node.kubelet;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.Container;
import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.JsonNumber;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.Layer;
import dev.kubesim.engine.text.Timestamps;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Lays out the files of a {@link Projection} as pkg/volume/util/atomic_writer.go does, so that one change of a link updates
 * them all.
 *
 * <pre>
 * ..2026_01_01_00_00_00.1234567890/colour
 * ..data -> ..2026_01_01_00_00_00.1234567890
 * colour -> ..data/colour
 * </pre>
 */
final class AtomicWriter {
    private static final String DATA = "..data";
    private static final int STICKY = 01000;

    private final Pod pod;
    private final JsonObject volume;
    private final long writtenAtMillis;
    private final JsonObject security;
    private final Layer.Builder layer = Layer.EMPTY.extend();

    AtomicWriter(Pod pod, JsonObject volume, long writtenAtMillis) {
        this.pod = pod;
        this.volume = volume;
        this.writtenAtMillis = writtenAtMillis;
        this.security = pod.spec().object("securityContext");
    }

    /** The name of the folder that holds the files that were written at this time. */
    static String folderAt(Pod pod, long millis) {
        String second = Timestamps.format(millis).replace("Z", "");
        return ".." + CharMatcher.anyOf("-T:").replaceFrom(second, '_') + "."
                + (1_000_000_000L + Integer.toUnsignedLong((pod.uid() + millis).hashCode()) * 3 / 4);
    }

    /** The whole volume. */
    Layer withLinks(JsonObject files) {
        String folder = folderAt(pod, writtenAtMillis);
        put("/", Inode.directory(topMode()));
        put(folder, Inode.directory(0755));
        put(DATA, Inode.symlink(folder));
        write(files, folder);
        Set<String> names = new TreeSet<>();
        files.keys()
                .forEach(path -> FilePaths.components(FilePaths.absolute("/", path)).stream()
                        .limit(1)
                        .forEach(names::add));
        names.forEach(name -> put(name, Inode.symlink(DATA + "/" + name)));
        pod.allContainers().forEach(container -> makeMountFolders(container, names));
        return layer.build();
    }

    /** The files alone, as a subPath finds them. */
    Layer withoutLinks(JsonObject files) {
        write(files, "");
        return layer.build();
    }

    /** Only a ConfigMap's is on the disk. */
    private int topMode() {
        return volume.has("configMap") ? 0777 : 0777 | STICKY;
    }

    private void write(JsonObject files, String folder) {
        Set<String> tokens = new TreeSet<>();
        Projection.sourcesOf(volume)
                .forEach(source ->
                        tokens.add(source.object("serviceAccountToken").string("path")));
        files.forEach((path, file) -> {
            for (String parent = FilePaths.parent(FilePaths.absolute("/", path));
                    !parent.equals("/");
                    parent = FilePaths.parent(parent)) {
                put(folder + "/" + parent, Inode.directory(0755));
            }
            Inode inode = Inode.file(Projection.contentOf(file), Projection.modeOf(file));
            put(folder + "/" + path, tokens.contains(path) ? asToken(inode) : inode);
        });
    }

    /** A token is for its user alone, where all the containers have the same one, and for the fsGroup. */
    private Inode asToken(Inode file) {
        Set<Json> users = new LinkedHashSet<>();
        pod.allContainers()
                .forEach(
                        container -> users.add(security.withAll(container.json().object("securityContext"))
                                .get("runAsUser")));
        if (users.size() == 1 && users.iterator().next() instanceof JsonNumber user) {
            return file.withMode(0600).ownedBy(Ints.saturatedCast(user.longValue()), 0);
        }
        return security.has("fsGroup") ? file.withMode(0600) : file;
    }

    /** The kubelet makes a folder for each subPath that names nothing, and for each mount within this one. */
    private void makeMountFolders(Container container, Set<String> names) {
        List<JsonObject> mounts = container.json().objects("volumeMounts");
        for (JsonObject mount : mounts) {
            if (mount.string("name").equals(volume.string("name"))) {
                String top = FilePaths.absolute("/", mount.string("mountPath"));
                makeFolder(mount.string("subPath"), topMode(), names);
                mounts.stream()
                        .map(other -> FilePaths.absolute("/", other.string("mountPath")))
                        .filter(path -> FilePaths.isWithin(path, top))
                        .forEach(path -> makeFolder(path.substring(top.length()), 0755, names));
            }
        }
    }

    private void makeFolder(String path, int mode, Set<String> names) {
        List<String> steps = FilePaths.components(FilePaths.absolute("/", path));
        if (!steps.isEmpty() && !steps.get(0).startsWith("..") && !names.contains(steps.get(0))) {
            put(path, Inode.directory(mode));
        }
    }

    private void put(String path, Inode inode) {
        layer.put(path, VolumeOwnership.applied(inode, security, true).modifiedAt(writtenAtMillis));
    }
}
