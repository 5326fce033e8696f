package dev.kubesim.engine.node.kubelet;

import com.google.common.base.Strings;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.machine.Disk;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.KubeObject;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.model.PersistentVolumeClaim;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Mount;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Where the files of a volume that can be written are kept.
 *
 * @param volume the shell's name for the store
 * @param path the folder in it
 * @param hostPathType what must be at that path on the node; null if it is not on a node
 */
record VolumeLocation(
        String volume,
        String path,
        boolean readOnly,
        @Nullable String hostPathType) {
    private static final String OWN_PREFIX = "pod:";

    static VolumeLocation of(PodPass pass, JsonObject volume, StoreReader store) throws Blocked {
        String name = volume.string("name");
        if (volume.has("emptyDir")) {
            return new VolumeLocation(ownVolume(pass.pod, name), "/", false, null);
        } else if (volume.has("hostPath")) {
            return onNode(pass, volume.object("hostPath"), false);
        } else if (volume.has("ephemeral")) {
            return ofClaim(pass, store, pass.pod.claimOf(volume).orElseThrow().name(), false);
        } else if (volume.has("persistentVolumeClaim")) {
            JsonObject source = volume.object("persistentVolumeClaim");
            return ofClaim(pass, store, source.string("claimName"), source.bool("readOnly"));
        } else if (volume.has("nfs")) {
            return ofShare(volume.object("nfs"), false);
        }
        throw Blocked.mount(
                "the volume type " + String.join(", ", volume.without("name").keys()) + " is not simulated");
    }

    static String ownVolume(Pod pod, String name) {
        return OWN_PREFIX + pod.uid() + "/" + name;
    }

    static String persistentVolume(KubeObject volume) {
        return "pv:" + volume.uid();
    }

    /** A provisioned volume's files go wherever its claim is used. One made by hand on a host path stays on each node. */
    private static VolumeLocation ofClaim(PodPass pass, StoreReader store, String claimName, boolean readOnly)
            throws Blocked {
        ObjectKey key = new ObjectKey(pass.pod.namespace(), claimName);
        PersistentVolumeClaim claim = store.find(PersistentVolumeClaim.KIND, key)
                .orElseThrow(() -> Blocked.mount(
                        "error processing PVC " + key + ": persistentvolumeclaims \"" + claimName + "\" not found"));
        PersistentVolume volume = store.find(PersistentVolume.KIND, claim.volumeKey())
                .orElseThrow(() -> Blocked.mount("error processing PVC " + key + ": PVC is not bound"));
        JsonObject spec = volume.spec();
        if (spec.has("nfs")) {
            return ofShare(spec.object("nfs"), readOnly);
        } else if (spec.has("local")) {
            return onNode(pass, spec.object("local"), readOnly);
        }
        return spec.has("hostPath") && !volume.isProvisioned()
                ? onNode(pass, spec.object("hostPath"), readOnly)
                : new VolumeLocation(persistentVolume(volume), "/", readOnly, null);
    }

    /** Any NFS server exists, and exports any path. */
    private static VolumeLocation ofShare(JsonObject source, boolean readOnly) {
        return new VolumeLocation(
                "nfs:" + source.string("server"), source.string("path"), readOnly || source.bool("readOnly"), null);
    }

    private static VolumeLocation onNode(PodPass pass, JsonObject source, boolean readOnly) {
        return new VolumeLocation(
                pass.kubelet.disk().volume(),
                FilePaths.absolute("/", source.string("path")),
                readOnly,
                source.string("type"));
    }

    boolean isOnNode() {
        return hostPathType != null;
    }

    Mount mountAt(String mountPath, String subPath) {
        Mount mount = Mount.of(mountPath, volume).withSubPath(path + "/" + subPath);
        return readOnly ? mount.asReadOnly() : mount;
    }

    /** pkg/volume/hostpath. */
    void checkType(Disk disk) throws Blocked {
        String type = Strings.nullToEmpty(hostPathType);
        boolean isFolder = disk.isDirectory(path);
        if (type.equals("DirectoryOrCreate") && !disk.holds(path)) {
            disk.makeDirectories(path);
        } else if (type.equals("FileOrCreate") && !isFolder && !disk.holds(path)) {
            disk.write(path, Bytes.EMPTY);
        } else if (type.startsWith("Directory")
                ? !isFolder
                : type.startsWith("File") && (isFolder || !disk.holds(path))) {
            throw Blocked.mount("hostPath type check failed: " + path + " is not a "
                    + (type.startsWith("File") ? "file" : "directory"));
        }
    }
}
