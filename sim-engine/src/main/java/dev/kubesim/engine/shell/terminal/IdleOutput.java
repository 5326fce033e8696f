package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.text.Bytes;

/** What the jobs of a terminal's screen have printed while none of its lines was running. */
public record IdleOutput(String terminal, Bytes bytes) {}
