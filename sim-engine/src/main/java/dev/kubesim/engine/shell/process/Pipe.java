package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.text.Bytes;

/** Bytes on their way to a reader. A file or a here-document that is being read is a pipe with no writer. */
final class Pipe {
    static final int CAPACITY = 64 * 1024;

    ByteQueue data = new ByteQueue(Bytes.EMPTY);
    int readers;
    int writers;

    /** Whether it is a command's own standard input, which someone types. */
    boolean isKeyboard;

    /** Its reader needs more than it holds before taking any, so writers must not be held back. */
    boolean isStretched;

    boolean isFull() {
        return readers > 0 && !isStretched && data.size() >= CAPACITY;
    }

    boolean satisfies(Wait.Need need) {
        return writers == 0
                || (need == Wait.Need.SOME && data.size() > 0)
                || (need == Wait.Need.LINE && data.lineLength() > 0);
    }
}
