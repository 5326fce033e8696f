package dev.kubesim.service.storage;

import dev.kubesim.engine.kernel.SimulationEvent;

/** An event with its place in a simulation's history. A message is not stored, and has the id 0. */
public record StoredEvent(long id, int timeline, long recordedMillis, SimulationEvent event) {
    public Moment moment() {
        return new Moment(timeline, event.step(), event.timeMillis());
    }
}
