package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.text.Bytes;

/** A descriptor to write to. Writing never blocks; a process that has filled a pipe is held back after its step. */
public final class Output {
    private final Descriptors descriptors;
    private final int number;

    Output(Descriptors descriptors, int number) {
        this.descriptors = descriptors;
        this.number = number;
    }

    public void print(CharSequence text) {
        descriptors.print(number, text);
    }

    public void println(CharSequence line) {
        descriptors.print(number, line);
        descriptors.print(number, "\n");
    }

    public void write(Bytes bytes) {
        descriptors.write(number, bytes);
    }

    /** Whether it leads straight to a person, rather than to a pipe or a file. */
    public boolean isTty() {
        return descriptors.isTty(number);
    }
}
