package dev.kubesim.engine.shell.terminal;

import dev.kubesim.engine.model.Bytes;
import dev.kubesim.engine.shell.process.Channel;

/** A piece of a command's output. */
public record OutputChunk(long commandId, Channel channel, Bytes bytes) {}
