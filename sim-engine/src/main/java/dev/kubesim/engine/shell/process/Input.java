package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import java.util.Optional;

/** A descriptor to read from. Nothing here blocks: a program takes what there is and then waits for more. */
public final class Input {
    private static final int SLICE_BYTES = 512 * 1024;

    private final Context context;
    private final Pipes pipes;
    private final Descriptor descriptor;

    Input(Context context, Pipes pipes, Descriptor descriptor) {
        this.context = context;
        this.pipes = pipes;
        this.descriptor = descriptor.forReading();
    }

    /** Whether all that will ever come has come, so that {@link #read} gives the whole rest. */
    public boolean isComplete() {
        Pipe pipe = pipes.of(descriptor);
        if (isEndless() || isHeldBack() || !pipe.hasEnded()) {
            return false;
        } else if (pipe.tty != null && pipe.writers > 0) {
            pipe.tty.endSeenBy = context.id();
        }
        return true;
    }

    /** Whether it is complete and all has been read. */
    public boolean isAtEnd() {
        return isComplete() && pipes.of(descriptor).data.size() == 0;
    }

    /** The first bytes that are there, which stay. A device shows none. */
    public Bytes peek(int limit) {
        return pipes.of(descriptor).data.peek(limit);
    }

    /** Takes all that is there, which may be nothing. */
    public Bytes read() {
        return read(Integer.MAX_VALUE);
    }

    /** Takes no more than a program that looks at every byte gets through in a slice. */
    public Bytes readSome() {
        return read(SLICE_BYTES);
    }

    public Bytes read(int limit) {
        Bytes bytes = isEndless()
                ? generate(Math.min(limit, Pipe.CAPACITY))
                : pipes.read(descriptor, isHeldBack() ? 0 : limit);
        context.spendOnBytes(bytes.size());
        context.charge(100 + (descriptor.type() == Descriptor.Type.RANDOM ? 3L : 0) * bytes.size());
        return bytes;
    }

    /** Takes the next line with its newline, or the last one without. Empty if none is there yet, or at the end. */
    public Optional<String> readLine() {
        if (descriptor.type() == Descriptor.Type.RANDOM) {
            return Optional.of(Text.decode(read(255), context).replace('\n', ' ') + "\n");
        }
        requireFinite();
        Pipe pipe = pipes.of(descriptor);
        int length = isHeldBack() ? 0 : pipe.data.lineLength();
        if (length == 0 && isComplete()) {
            length = pipe.data.size();
        }
        return length == 0 ? Optional.empty() : Optional.of(Text.decode(read(length), context));
    }

    /**
     * Takes all of it. If more is still to come, this step is abandoned and run again once it has, so call this before
     * anything that has an effect.
     */
    public Bytes readToEnd() {
        requireFinite();
        if (!isComplete()) {
            throw new Pending(descriptor);
        }
        Bytes all = read();
        context.onRetry(() -> pipes.of(descriptor).data.add(all));
        return all;
    }

    /** For a program that has taken all there was, and waits for other input as well. */
    public Wait untilMore() {
        return Wait.topic(descriptor.dataTopic());
    }

    /** Whether it is {@code /dev/zero}. */
    public boolean isZeros() {
        return descriptor.type() == Descriptor.Type.ZERO;
    }

    private boolean isHeldBack() {
        return context.processes().ttys().holdsBack(context.process(), descriptor);
    }

    private void requireFinite() {
        if (isEndless() && context.isInTerminal()) {
            throw new BadInputException("the input never ends; take a part of it with head -c");
        } else if (isEndless()) {
            throw new Endless(isZeros());
        }
    }

    public boolean isEndless() {
        return descriptor.type() == Descriptor.Type.ZERO || descriptor.type() == Descriptor.Type.RANDOM;
    }

    private Bytes generate(int size) {
        byte[] bytes = new byte[size];
        if (descriptor.type() == Descriptor.Type.RANDOM) {
            RandomStream random = context.random();
            for (int index = 0; index < size; index++) {
                bytes[index] = (byte) random.nextLong();
            }
        }
        return Bytes.copyOf(bytes);
    }

    /** Unwinds a step that needs input which has not all come. */
    static final class Pending extends RuntimeException {
        final transient Descriptor source;

        Pending(Descriptor source) {
            super(null, null, false, false);
            this.source = source;
        }
    }

    /** Unwinds a step that waits for the end of a device. */
    static final class Endless extends RuntimeException {
        final boolean areZeros;

        Endless(boolean areZeros) {
            super(null, null, false, false);
            this.areZeros = areZeros;
        }
    }
}
