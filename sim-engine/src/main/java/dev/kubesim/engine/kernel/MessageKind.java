package dev.kubesim.engine.kernel;

/** What travels along a line of the diagram. */
public enum MessageKind {
    REQUEST,
    RESPONSE,
    STORE,
    WATCH,
    RUNTIME,
    PULL,
    PROBE,
    CLIENT,
    METRICS,
    DNS,
    HEARTBEAT,
    ERROR
}
