package dev.kubesim.engine.shell.utility.files;

import com.google.common.collect.ImmutableList;
import dev.kubesim.engine.shell.utility.Utility;

/** The table of this package's utilities. */
public final class FileUtilities {
    public static final ImmutableList<Utility> ALL = ImmutableList.of(
            new Basename(),
            new Chmod(),
            new Chown("chgrp", "Change the group"),
            new Chown("chown", "Change owner and group"),
            new Fallocate(),
            new Compressor("gunzip", "Expand compressed files"),
            new Compressor("gzip", "Compress files"),
            new Compressor("zcat", "Print compressed files"),
            new Cp(),
            new Dd(),
            new Df(),
            new Dirname(),
            new Du(),
            new FileEditor("nano"),
            new FileEditor("vi"),
            new FileEditor("vim"),
            new Find(),
            new Install(),
            new Link(),
            new Ln(),
            new Mountpoint(),
            new Unlink(),
            new Ls(),
            new Mkdir(),
            new Mktemp(),
            new Mv(),
            new Readlink("readlink", "Print a link's target"),
            new Readlink("realpath", "Print a path with every link resolved"),
            new Rm(),
            new Rmdir(),
            new Stat(),
            new Tar(),
            new Touch(),
            new Tree(),
            new Truncate());

    private FileUtilities() {}
}
