package dev.kubesim.engine.shell.process;

/** Names a pseudo-terminal, by the pipe that holds what is typed into it. */
public record TtyId(String userland, int pipe) {
    static TtyId of(Descriptor descriptor) {
        return new TtyId(descriptor.holder(), Integer.parseInt(descriptor.name()));
    }

    Descriptor reader() {
        return new Descriptor(Descriptor.Type.PIPE_READER, userland, Integer.toString(pipe));
    }

    Descriptor writer() {
        return reader().as(Descriptor.Type.PIPE_WRITER);
    }

    /** Published when its window changes, or its input is closed. */
    String windowTopic() {
        return "window:" + userland + ":" + pipe;
    }
}
