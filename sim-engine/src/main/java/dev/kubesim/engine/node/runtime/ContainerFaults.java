package dev.kubesim.engine.node.runtime;

import dev.kubesim.engine.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The faults in containers, by id. One id may cover many containers. */
public final class ContainerFaults {
    record Active(String id, ContainerFault fault, long sinceMillis) {}

    private record State(SortedMap<String, List<Active>> byPod) {}

    private final Kernel kernel;
    private final State state;
    private final Consumer<String> podChanged;

    ContainerFaults(Kernel kernel, Consumer<String> podChanged) {
        this.kernel = kernel;
        this.podChanged = podChanged;
        this.state = kernel.state("container-faults", State.class, () -> new State(new TreeMap<>()));
    }

    public void set(String id, ContainerFault fault) {
        state.byPod()
                .computeIfAbsent(fault.podUid(), uid -> new ArrayList<>())
                .add(new Active(id, fault, kernel.now()));
        podChanged.accept(fault.podUid());
    }

    public void clear(String id) {
        for (Map.Entry<String, List<Active>> pod : new TreeMap<>(state.byPod()).entrySet()) {
            if (pod.getValue().removeIf(active -> active.id().equals(id))) {
                if (pod.getValue().isEmpty()) {
                    forget(pod.getKey());
                }
                podChanged.accept(pod.getKey());
            }
        }
    }

    public boolean has(ContainerRun run, ContainerFault.Type type) {
        return typesIn(run).contains(type);
    }

    public List<ContainerFault.Type> typesIn(ContainerRun run) {
        return in(run).stream().map(active -> active.fault().type()).toList();
    }

    List<Active> in(ContainerRun run) {
        List<Active> faults = state.byPod().get(run.podUid);
        return faults == null
                ? List.of()
                : faults.stream()
                        .filter(active -> active.fault().container().isEmpty()
                                || active.fault().container().equals(run.name))
                        .toList();
    }

    void forget(String podUid) {
        state.byPod().remove(podUid);
    }
}
