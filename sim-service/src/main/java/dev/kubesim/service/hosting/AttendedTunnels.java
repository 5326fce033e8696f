package dev.kubesim.service.hosting;

import dev.kubesim.engine.Simulation;
import dev.kubesim.service.threads.RealTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which of a simulation's port-forwards still have a client. Those that it is loaded with may have lost theirs to a crash, a
 * restore or a fork.
 */
public final class AttendedTunnels {
    private record Visit(long nanos, boolean wasByClient) {}

    private final Map<Long, Visit> lastVisits = new HashMap<>();
    private final Simulation simulation;
    private final long patienceNanos;

    AttendedTunnels(Simulation simulation, Duration unattendedTimeout) {
        this.simulation = simulation;
        patienceNanos = unattendedTimeout.toNanos();
        simulation.tunnels().ids().forEach(id -> lastVisits.put(id, new Visit(RealTime.now(), false)));
    }

    public void attend(long id) {
        lastVisits.put(id, new Visit(RealTime.now(), true));
    }

    /** Whether a client outside has a connection to a Pod. */
    boolean anyInUse() {
        return !lastVisits.isEmpty()
                && lastVisits.entrySet().stream()
                        .anyMatch(visit -> visit.getValue().wasByClient()
                                && simulation.tunnels().hasConnections(visit.getKey()));
    }

    /** The open ones that had gone unattended for too long when clients were last heard. */
    List<Long> abandoned(long lastHeardNanos) {
        if (lastVisits.isEmpty()) {
            return List.of();
        }
        lastVisits.keySet().retainAll(simulation.tunnels().ids());
        return simulation.tunnels().ids().stream()
                .filter(id ->
                        lastVisits.containsKey(id) && lastVisits.get(id).nanos() + patienceNanos <= lastHeardNanos)
                .toList();
    }

    long nextChangeNanos() {
        return lastVisits.values().stream()
                .mapToLong(visit -> visit.nanos() + patienceNanos)
                .min()
                .orElse(RealTime.NEVER);
    }
}
