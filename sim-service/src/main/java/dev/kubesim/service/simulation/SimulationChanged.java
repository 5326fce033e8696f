package dev.kubesim.service.simulation;

import dev.kubesim.service.storage.SimulationRecord;

/** Published once a simulation's changed entry in the catalogue is stored. */
public record SimulationChanged(SimulationRecord simulation) {}
