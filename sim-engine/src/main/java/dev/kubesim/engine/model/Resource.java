package dev.kubesim.engine.model;

/** An object of any kind. */
public record Resource(JsonObject json) implements KubeObject {}
