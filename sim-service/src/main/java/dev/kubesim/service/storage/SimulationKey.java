package dev.kubesim.service.storage;

import java.util.UUID;

/** Names one simulation for good: a later one may have its tenant and name, but never its id. */
public record SimulationKey(String tenant, String name, UUID id) {}
