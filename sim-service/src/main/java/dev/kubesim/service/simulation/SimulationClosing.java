package dev.kubesim.service.simulation;

import dev.kubesim.service.storage.SimulationKey;

/** Published before a simulation is put out of reach, while it can still be woken. It may come twice. */
public record SimulationClosing(SimulationKey key) {}
