package dev.kubesim.engine.machine;

import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.VolumeFiles;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.Bytes;

/** A machine's own files, which outlive a power cut. What cannot be written throws {@link FileException}. */
public final class Disk {
    public static final long CAPACITY_BYTES = 100L << 30;

    /** Folders that every machine has, although its disk holds only what has been written to it. */
    private static final ImmutableSet<String> STANDARD_FOLDERS = ImmutableSet.of(
            "/",
            "/dev",
            "/etc",
            "/home",
            "/mnt",
            "/opt",
            "/proc",
            "/run",
            "/sys",
            "/tmp",
            "/usr",
            "/var",
            "/var/lib",
            "/var/lib/kubelet",
            "/var/log",
            "/var/log/containers",
            "/var/log/pods",
            "/var/run");

    private final Volumes volumes;
    private final String volume;

    Disk(Volumes volumes, String machine) {
        this.volumes = volumes;
        this.volume = "node:" + machine;
    }

    /** What to mount in order to see it. */
    public String volume() {
        return volume;
    }

    public boolean isDirectory(String path) {
        return STANDARD_FOLDERS.contains(path) || files().isDirectory(VolumeFiles.pathOf(path));
    }

    /** Whether a file or a folder has been made there. */
    public boolean holds(String path) {
        return files().exists(VolumeFiles.pathOf(path));
    }

    public void makeDirectories(String path) {
        files().makeDirectories(VolumeFiles.pathOf(path));
    }

    /** Makes any missing folders too. */
    public void write(String path, Bytes content) {
        FileAccess files = files();
        files.makeDirectories(FilePaths.parent(VolumeFiles.pathOf(path)));
        files.write(VolumeFiles.pathOf(path), content);
    }

    /** Leaves alone whatever is not a regular file. */
    public void deleteFile(String path) {
        FileAccess files = files();
        if (files.find(VolumeFiles.pathOf(path)).filter(Inode::isRegular).isPresent()) {
            files.delete(VolumeFiles.pathOf(path));
        }
    }

    private FileAccess files() {
        return VolumeFiles.open(volumes, volume);
    }
}
