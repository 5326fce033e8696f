package dev.kubesim.service.storage;

import dev.kubesim.engine.text.Bytes;

/** The engine's whole state at one moment, and the version of the engine that wrote it. */
public record Checkpoint(Moment moment, String engineVersion, Bytes state) {}
