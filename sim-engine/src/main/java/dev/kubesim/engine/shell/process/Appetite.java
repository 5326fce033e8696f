package dev.kubesim.engine.shell.process;

/** Memory that the real program would hold, and that the simulated one need not. */
public record Appetite(long bytes, long bytesPerSecond, long sinceMillis) {
    public long bytesAt(long millis) {
        return bytes + bytesPerSecond / 1000 * (millis - sinceMillis);
    }
}
