package dev.kubesim.engine.cluster;

import dev.kubesim.engine.kernel.Actor;

/**
 * Who caused a step, and with what.
 *
 * @param command the script or the request; "" for any other input, and for a scenario's script, which is secret
 */
public record Author(Actor actor, String command) {}
