package dev.kubesim.engine.node.runtime;

/**
 * A TCP port that a program listens on.
 *
 * @param port {@link #EVERY_PORT}, or 0 for none
 * @param streams whether the program reads its connections itself, rather than being asked whole HTTP requests
 */
public record Binding(int port, boolean loopbackOnly, boolean streams) {
    public static final int EVERY_PORT = -1;

    /** Its requests go to {@link ContainerProgram#serve}. */
    public static Binding http(int port) {
        return new Binding(port, false, false);
    }

    /** Its connections come from {@link ProgramContext#sockets}. */
    public static Binding tcp(int port) {
        return new Binding(port, false, true);
    }

    public boolean accepts(int wanted, boolean fromLoopback) {
        return (port == wanted || port == EVERY_PORT) && (fromLoopback || !loopbackOnly);
    }
}
