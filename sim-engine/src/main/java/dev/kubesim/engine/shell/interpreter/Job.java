package dev.kubesim.engine.shell.interpreter;

import dev.kubesim.engine.shell.process.ProcessId;
import org.jspecify.annotations.Nullable;

/** A command that was started with {@code &}. Its exit code is there once it has been collected. */
record Job(
        int number,
        ProcessId process,
        String source,
        @Nullable Integer exitCode) {}
