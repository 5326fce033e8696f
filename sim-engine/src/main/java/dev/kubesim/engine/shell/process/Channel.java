package dev.kubesim.engine.shell.process;

/** One of a process's two output streams. */
public enum Channel {
    STDOUT,
    STDERR
}
