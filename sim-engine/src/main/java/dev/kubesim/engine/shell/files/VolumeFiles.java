package dev.kubesim.engine.shell.files;

import java.util.List;

/** A volume's files as root sees them from outside any userland. */
public final class VolumeFiles {
    private static final String TOP = "/volume";

    private VolumeFiles() {}

    /** It takes the paths that {@link #pathOf} gives. */
    public static FileAccess open(Volumes volumes, String volume) {
        MountTable mounts = new MountTable(volumes, "", Layer.EMPTY, true, List.of(Mount.of(TOP, volume)));
        return new FileAccess(mounts, Credentials.SYSTEM, "/", 022, Devices.NONE);
    }

    public static String pathOf(String pathInVolume) {
        return FilePaths.absolute("/", TOP + FilePaths.absolute("/", pathInVolume));
    }
}
