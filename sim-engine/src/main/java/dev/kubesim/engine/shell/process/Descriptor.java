package dev.kubesim.engine.shell.process;

/**
 * What a file descriptor stands for.
 *
 * @param holder the userland of a pipe, the volume of a file, or a listener
 * @param name the pipe's number, the file's path in its volume, or the owner's tag
 */
record Descriptor(Type type, String holder, String name) {
    static final Descriptor NULL = new Descriptor(Type.NULL, "", "");

    enum Type {
        NULL,
        ZERO,
        FULL,
        RANDOM,
        PIPE_READER,
        PIPE_WRITER,
        /** Reads one pipe and writes another. Its name is their numbers, with a slash between. */
        SOCKET,
        FILE,
        PROC_FILE,
        OWNER_STDOUT,
        OWNER_STDERR
    }

    boolean isPipe() {
        return type == Type.PIPE_READER || type == Type.PIPE_WRITER;
    }

    Descriptor as(Type newType) {
        return new Descriptor(newType, holder, name);
    }

    /** The one that a read goes to. */
    Descriptor forReading() {
        return type == Type.SOCKET
                ? new Descriptor(Type.PIPE_READER, holder, name.substring(0, name.indexOf('/')))
                : this;
    }

    Descriptor forWriting() {
        return type == Type.SOCKET
                ? new Descriptor(Type.PIPE_WRITER, holder, name.substring(name.indexOf('/') + 1))
                : this;
    }

    static boolean isPipeTopic(String topic) {
        return topic.startsWith("data:") || topic.startsWith("room:");
    }

    /** Published when the pipe gets data or ends. */
    String dataTopic() {
        return "data:" + holder + ":" + name;
    }

    /** Published when the pipe gets room or loses its readers. */
    String roomTopic() {
        return "room:" + holder + ":" + name;
    }
}
