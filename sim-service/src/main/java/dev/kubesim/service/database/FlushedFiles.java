package dev.kubesim.service.database;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;

/**
 * A file system for H2 in which a write to the database's file returns only once it is on the disk. H2 writes all the
 * commits that are waiting as one piece, so they share the flush, and none returns before it.
 */
public final class FlushedFiles extends FilePathWrapper {
    private static final String SCHEME = "flushed";

    static {
        FilePath.register(new FlushedFiles());
    }

    /** The name under which H2 finds a file of this system. */
    static String nameOf(Path file) {
        return SCHEME + ":" + file;
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return mode.equals("rw") && getName().endsWith(".mv.db")
                ? GuardedChannel.over(name, super.open("rwd"))
                : super.open(mode);
    }
}
