package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.text.Bytes;
import org.jspecify.annotations.Nullable;

/** Bytes on their way to a reader. A file or a here-document that is being read is a pipe with no writer. */
final class Pipe {
    static final int CAPACITY = 64 * 1024;

    ByteQueue data = new ByteQueue(Bytes.EMPTY);
    int readers;
    int writers;

    /** Whether it is a command's own standard input, which someone types. */
    boolean isKeyboard;

    @Nullable
    Tty tty;

    /** Its reader needs more than it holds before taking any, so writers must not be held back. */
    boolean isStretched;

    boolean isFull() {
        return readers > 0 && !isStretched && data.size() >= CAPACITY;
    }

    boolean satisfies(Wait.Need need) {
        return hasEnded()
                || (need == Wait.Need.SOME && data.size() > 0)
                || (need == Wait.Need.LINE && data.lineLength() > 0);
    }

    /** Whether nothing follows what it holds: for good, or for the reader that comes upon a Ctrl-D. */
    boolean hasEnded() {
        return writers == 0 || (tty != null && !tty.afterEnds.isEmpty());
    }
}
