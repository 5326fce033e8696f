package dev.kubesim.engine.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Which components a fault has stopped: "apiserver", "scheduler", "metrics-server", "coredns", "registry", or a
 * controller's name. A stopped component does no work, and catches up when it is back.
 */
public final class Outages {
    private record State(SortedSet<String> stopped) {}

    private final State state;
    private final List<Consumer<String>> listeners = new ArrayList<>();

    Outages(StateRegistry states) {
        state = states.declare("outages", State.class, () -> new State(new TreeSet<>()), true);
    }

    public boolean isStopped(String component) {
        return state.stopped().contains(component);
    }

    public void set(String component, boolean stopped) {
        if (stopped ? state.stopped().add(component) : state.stopped().remove(component)) {
            listeners.forEach(listener -> listener.accept(component));
        }
    }

    /** The listener is told which component has stopped or come back. */
    public void onChange(Consumer<String> listener) {
        listeners.add(listener);
    }
}
