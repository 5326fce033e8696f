package dev.kubesim.engine.shell.files;

import dev.kubesim.engine.text.Bytes;
import java.util.Optional;

/** Gives meaning to the files under {@code /dev}, which depend on the process that opens them. */
public interface Devices {
    Devices NONE = new Devices() {
        @Override
        public Bytes read(String device) {
            return Bytes.EMPTY;
        }

        @Override
        public void write(String device, Bytes content) {}
    };

    Bytes read(String device);

    void write(String device, Bytes content);

    /** Empty where no process is looking. */
    default Optional<ProcTree> proc() {
        return Optional.empty();
    }

    /** The same for {@code /sys}. */
    default Optional<ProcTree> sys() {
        return Optional.empty();
    }

    /** Tells the process that what it has read of a program's file is not the real thing. */
    default void noteProgramRead() {}

    /** Tells the process that it has read a file of its cgroup. */
    default void noteCgroupRead(String name) {}

    /** Tells the process that it has moved a file or a folder within a volume. */
    default void noteMove(FileAccess.Location from, FileAccess.Location to) {}
}
