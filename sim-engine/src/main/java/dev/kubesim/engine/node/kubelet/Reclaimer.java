package dev.kubesim.engine.node.kubelet;

import dev.kubesim.engine.apiserver.Change;
import dev.kubesim.engine.model.PersistentVolume;
import dev.kubesim.engine.shell.files.Volumes;

/** Removes a PersistentVolume's files when it is deleted or recycled. */
final class Reclaimer {
    private final KubeletDirectory kubelets;
    private final Volumes volumes;

    Reclaimer(KubeletDirectory kubelets, Volumes volumes) {
        this.kubelets = kubelets;
        this.volumes = volumes;
    }

    /** A real recycler is a Pod, and so scrubs a host path on whichever node it gets. We scrub it on all. */
    void noteChange(Change change) {
        PersistentVolume volume = new PersistentVolume(change.latest());
        if (change.isDeletion()) {
            volumes.remove(VolumeLocation.persistentVolume(volume));
        } else if (volume.reclaimPolicy().equals("Recycle")
                && volume.phase().equals("Released")
                && volume.claimUid().isEmpty()
                && change.changed(json -> new PersistentVolume(json).claimUid())) {
            for (Kubelet kubelet : kubelets.all()) {
                VolumeLocation location = VolumeLocation.of(volume, kubelet);
                volumes.empty(location.volume(), location.path());
            }
        }
    }
}
