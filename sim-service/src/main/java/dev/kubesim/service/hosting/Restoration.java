package dev.kubesim.service.hosting;

import dev.kubesim.engine.kernel.Actor;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.service.storage.Moment;

/**
 * A state for a simulation to go on from.
 *
 * @param taken where in the simulation's history the state is from
 * @param description for the history, such as "restore to snapshot saved"
 */
public record Restoration(Actor actor, Bytes state, Moment taken, String description) {}
