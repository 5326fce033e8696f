package dev.kubesim.engine.cluster;

/** What a command printed, and how it ended. */
public record CommandResult(String stdout, String stderr, int exitCode) {}
