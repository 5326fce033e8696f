package dev.kubesim.engine.shell.files;

import dev.kubesim.engine.text.Bytes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code /proc} or {@code /sys} as one process sees it during one step. Paths are absolute, and their folders have no links. */
public interface ProcTree {
    String TOP = "/proc";

    String SYS = "/sys";

    /** Where the link {@code /proc/PID/root} leads when that process has other files. No listing shows it. */
    String OTHER_ROOT = ".root";

    /** A file has no content until it is {@link #read}. */
    @Nullable
    Inode get(String path);

    List<String> list(String directory);

    Bytes read(String path);

    /** With no content, it only checks that the file can be opened. */
    void write(String path, Bytes content);

    /** Where a link leads, which need not be what it shows. */
    String follow(String link);

    /** The files of the process whose folder this is, if they may be seen. */
    Optional<MountTable> rootOf(String folder);
}
