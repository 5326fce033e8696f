package dev.kubesim.service.simulation;

import dev.kubesim.service.storage.SimulationKey;

/** Published once a simulation is out of reach and unloaded, just before its rows are deleted. It may come twice. */
public record SimulationEnding(SimulationKey key) {}
