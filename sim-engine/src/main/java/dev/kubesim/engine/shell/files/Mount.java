package dev.kubesim.engine.shell.files;

import dev.kubesim.engine.text.Memo;

/**
 * Puts a volume, or one file or directory of it, at a path of a userland.
 *
 * @param generator empty for a stored volume; else the {@link Volumes#generate generator} that is asked for the files
 */
public record Mount(String path, String volume, String subPath, boolean readOnly, String generator) {
    private static final int MAX_REMEMBERED_LENGTH = 256;

    /** Most containers have the same few mounts, and share their paths. */
    private static final Memo<String, String> ABSOLUTE = new Memo<>(
            251, path -> FilePaths.absolute("/", path), (path, absolute) -> path.length() <= MAX_REMEMBERED_LENGTH);

    public Mount {
        path = ABSOLUTE.apply(path);
        subPath = ABSOLUTE.apply(subPath);
    }

    public static Mount of(String path, String volume) {
        return new Mount(path, volume, "/", false, "");
    }

    /** Read-only files that are computed whenever they are read, and so take no memory. */
    public static Mount generated(String path, String generator, String argument) {
        return new Mount(path, argument, "/", true, generator);
    }

    public Mount withSubPath(String newSubPath) {
        return new Mount(path, volume, newSubPath, readOnly, generator);
    }

    public Mount asReadOnly() {
        return new Mount(path, volume, subPath, true, generator);
    }

    /** For generated files that have an {@link Volumes#overlay overlay}. */
    public Mount asWritable() {
        return new Mount(path, volume, subPath, false, generator);
    }

    public Mount at(String newPath) {
        return newPath.equals(path) ? this : new Mount(newPath, volume, subPath, readOnly, generator);
    }

    public boolean isGenerated() {
        return !generator.isEmpty();
    }

    /** Where a path at or below the mount point lies in the volume. */
    String inVolume(String userlandPath) {
        if (userlandPath.equals(path)) {
            return subPath;
        }
        String rest = path.equals("/") ? userlandPath : userlandPath.substring(path.length());
        return subPath.equals("/") ? rest : subPath + rest;
    }
}
