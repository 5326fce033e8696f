package dev.kubesim.engine.shell.process;

import dev.kubesim.engine.kernel.ByteQueue;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Share;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.NavigableMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes pipes, counts their ends, and tells those who wait on them. */
final class Pipes {
    private final Kernel kernel;
    private final Userlands userlands;
    private final Consumer<String> publish;

    /** At least what all pipes hold. Only when it passes the limit are they counted. */
    private long bytesAtMost;

    Pipes(Kernel kernel, Userlands userlands, Consumer<String> publish) {
        this.kernel = kernel;
        this.userlands = userlands;
        this.publish = publish;
        bytesAtMost = userlands.bytesInPipes();
    }

    /** Returns the reading end, which the caller must {@link #retain}. */
    Descriptor create(String userlandId, Bytes content) {
        reserve(content.size());
        NavigableMap<Integer, Pipe> pipes = userlands.get(userlandId).pipes;
        int number = pipes.isEmpty() || pipes.lastKey() == Integer.MAX_VALUE ? 0 : pipes.lastKey() + 1;
        while (pipes.containsKey(number)) {
            number++;
        }
        Pipe pipe = new Pipe();
        pipe.data = new ByteQueue(content);
        pipes.put(number, pipe);
        return new Descriptor(Descriptor.Type.PIPE_READER, userlandId, Integer.toString(number));
    }

    /** The pipe behind a descriptor. Anything else looks like one that has ended. */
    Pipe of(Descriptor descriptor) {
        Userland userland = descriptor.isPipe() ? userlands.find(descriptor.holder()) : null;
        Pipe pipe = userland == null ? null : userland.pipes.get(Integer.valueOf(descriptor.name()));
        return pipe == null ? new Pipe() : pipe;
    }

    Descriptor retain(Descriptor descriptor) {
        if (descriptor.type() == Descriptor.Type.SOCKET) {
            retain(descriptor.forReading());
            retain(descriptor.forWriting());
        } else if (descriptor.type() == Descriptor.Type.PIPE_READER) {
            of(descriptor).readers++;
        } else if (descriptor.type() == Descriptor.Type.PIPE_WRITER) {
            of(descriptor).writers++;
        }
        return descriptor;
    }

    void release(@Nullable Descriptor descriptor) {
        if (descriptor != null && descriptor.type() == Descriptor.Type.SOCKET) {
            release(descriptor.forReading());
            release(descriptor.forWriting());
        }
        if (descriptor == null || !descriptor.isPipe() || !userlands.exists(descriptor.holder())) {
            return;
        }
        Pipe pipe = of(descriptor);
        if (descriptor.type() == Descriptor.Type.PIPE_READER) {
            if (--pipe.readers == 0) {
                publish.accept(descriptor.roomTopic());
            }
        } else if (--pipe.writers == 0) {
            publish.accept(descriptor.dataTopic());
        }
        if (pipe.readers == 0 && pipe.writers == 0) {
            userlands.get(descriptor.holder()).pipes.remove(Integer.valueOf(descriptor.name()));
        }
    }

    /** Returns false if nobody will ever read it. */
    boolean write(Descriptor descriptor, Bytes bytes) {
        Pipe pipe = of(descriptor);
        if (pipe.readers == 0) {
            return false;
        }
        if (pipe.data.size() + bytes.size() > Volumes.MAX_FILE_BYTES) {
            throw new NotSimulatedException("more is not simulated: a pipe holds at most "
                    + (Volumes.MAX_FILE_BYTES >> 20) + " MiB that have not been read");
        }
        reserve(bytes.size());
        pipe.data.add(bytes);
        publish.accept(descriptor.dataTopic());
        return true;
    }

    Bytes read(Descriptor descriptor, int limit) {
        Pipe pipe = of(descriptor);
        boolean wasFull = pipe.isFull();
        Bytes bytes = pipe.data.take(limit);
        pipe.isStretched &= bytes.isEmpty();
        if (wasFull && !pipe.isFull()) {
            publish.accept(descriptor.roomTopic());
        }
        return bytes;
    }

    private void reserve(int bytes) {
        long share = kernel.share(Share.PIPES);
        if (bytes > 0 && bytesAtMost + bytes > share) {
            bytesAtMost = userlands.bytesInPipes();
            if (bytesAtMost + bytes > share) {
                throw new BadInputException("a lab's pipes and open files hold at most " + (share >> 20) + " MiB");
            }
        }
        bytesAtMost += bytes;
    }

    void stretch(Descriptor descriptor) {
        of(descriptor).isStretched = true;
        publish.accept(descriptor.roomTopic());
    }
}
