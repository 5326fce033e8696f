package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.VolumeFiles;
import dev.kubesim.engine.shell.files.Volumes;
import java.util.function.UnaryOperator;

/** Gives a volume's files to the Pod's fsGroup (pkg/volume/volume_linux.go). */
final class VolumeOwnership {
    /** New files in it get the folder's group. */
    private static final int SHARED_FOLDER = 02110;

    private VolumeOwnership() {}

    static Inode applied(Inode inode, JsonObject security, boolean readOnly) {
        if (!security.has("fsGroup")) {
            return inode;
        }
        int more = (readOnly ? 0440 : 0660) | (inode.isDirectory() ? SHARED_FOLDER : 0);
        return inode.ownedBy(inode.uid(), security.integer("fsGroup")).withMode(inode.mode() | more);
    }

    /** Neither a host path nor an NFS share is touched. */
    static void apply(Volumes volumes, VolumeLocation location, Pod pod) {
        JsonObject security = pod.spec().object("securityContext");
        if (!security.has("fsGroup")
                || location.readOnly()
                || location.type() == VolumeLocation.Type.HOST_PATH
                || location.type() == VolumeLocation.Type.NFS) {
            return;
        }
        UnaryOperator<Inode> change = inode -> applied(inode, security, false);
        FileAccess files = VolumeFiles.open(volumes, location.volume());
        String top = VolumeFiles.pathOf(location.path());
        if (!security.string("fsGroupChangePolicy").equals("OnRootMismatch")
                || !change.apply(files.stat(top)).equals(files.stat(top))) {
            files.changeAttributes(top, change);
            volumes.changeAttributesBelow(location.volume(), location.path(), change);
        }
    }
}
