package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What makes a pipe a pseudo-terminal. It neither echoes nor edits lines: a frontend does, as {@link Reading} tells it. */
final class Tty {
    /** The group of the processes that no shell has made a job of. The terminal's keys cannot stop it. */
    static final int FIRST_GROUP = 0;

    /** While its carrier is in the foreground, keys go on to a container's terminal, as they do through a raw one. */
    record Link(ProcessId carrier, TtyId inner) {}

    /** Its name under {@code /dev/pts}. */
    int number;
    /** Null while nobody looks at it. */
    @Nullable
    Window window;
    /** Who hears of the edits that its processes ask for. */
    @Nullable
    Owner frontend;

    @Nullable
    ProcessId leader;
    /** Whether it outlives its leader, as a tab's does each line's shell. */
    boolean isKept;

    int foreground = FIRST_GROUP;
    boolean echoes = true;
    boolean isCanonical = true;
    boolean isHungUp;

    @Nullable
    Link link;

    /** For each Ctrl-D that is still to be read, what was typed after it. */
    final List<Bytes> afterEnds = new ArrayList<>();
    /** The process that has come upon the first of them. */
    @Nullable
    ProcessId endSeenBy;
}
