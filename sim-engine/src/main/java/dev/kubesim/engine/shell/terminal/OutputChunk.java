package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.shell.process.Channel;
import dev.kubesim.engine.text.Bytes;

/** A piece of a command's output. */
public record OutputChunk(long commandId, Channel channel, Bytes bytes) {}
