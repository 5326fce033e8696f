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
