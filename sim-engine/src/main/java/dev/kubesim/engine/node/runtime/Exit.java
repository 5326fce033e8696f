package dev.kubesim.engine.node.runtime;

/** How a container ended. */
public record Exit(int code, String reason, String message, long atMillis) {
    public static final String OOM_KILLED = "OOMKilled";
    public static final String START_ERROR = "StartError";
}
