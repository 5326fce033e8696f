package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.Bytes;

/** A user's files as callers from outside name them: a relative path, or one after {@code ~/}, starts at home. */
public final class HomeFiles {
    private final FileAccess files;

    HomeFiles(FileAccess files) {
        this.files = files;
    }

    public Bytes read(String path) {
        return files.read(fromHome(path));
    }

    /** Makes any missing directories too. */
    public void write(String path, Bytes content) {
        if (content.size() > Volumes.MAX_FILE_BYTES) {
            throw new FileException(path, FileException.Reason.TOO_LARGE);
        }
        files.makeDirectories(FilePaths.parent(fromHome(path)));
        files.write(fromHome(path), content);
    }

    public void delete(String path) {
        files.delete(fromHome(path));
    }

    private static String fromHome(String path) {
        return path.startsWith("~/") ? path.substring(2) : path;
    }
}
