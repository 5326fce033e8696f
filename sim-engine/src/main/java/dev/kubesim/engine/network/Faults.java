package dev.kubesim.engine.network;

import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.model.LabelSelector;
import dev.kubesim.engine.model.ObjectKey;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The faults that are in the network now, each under the id by which it is healed. */
public final class Faults {
    /** Whom a fault concerns. A part that is empty does not narrow it. */
    public record Scope(String node, String namespace, List<String> podNames, LabelSelector selector) {
        public static final Scope EVERYTHING = node("");

        public static Scope node(String name) {
            return new Scope(name, "", List.of(), LabelSelector.EVERYTHING);
        }

        public static Scope pods(String namespace, List<String> names) {
            return new Scope("", namespace, List.copyOf(names), LabelSelector.EVERYTHING);
        }

        public static Scope pods(String namespace, LabelSelector selector) {
            return new Scope("", namespace, List.of(), selector);
        }

        /** Empty if it names no Pod but this one. */
        Optional<Scope> without(ObjectKey pod) {
            if (!namespace.equals(pod.namespace()) || !podNames.contains(pod.name())) {
                return Optional.of(this);
            }
            List<String> others =
                    podNames.stream().filter(name -> !name.equals(pod.name())).toList();
            return others.isEmpty() ? Optional.empty() : Optional.of(pods(namespace, others));
        }

        long nanosToMatch() {
            return 50 + 5L * podNames.size() + selector.nanosToMatch();
        }

        boolean includes(Peer peer) {
            return (node.isEmpty() || node.equals(peer.node()))
                    && (namespace.isEmpty()
                            || peer.pod()
                                    .filter(pod -> pod.namespace().equals(namespace))
                                    .isPresent())
                    && (podNames.isEmpty()
                            || peer.pod()
                                    .filter(pod -> podNames.contains(pod.name()))
                                    .isPresent())
                    && selector.matches(peer.labels());
        }
    }

    private record Partition(Scope side, Scope otherSide) {
        boolean separates(Peer one, Peer other) {
            boolean isolates = otherSide.equals(Scope.EVERYTHING);
            return side.includes(one) && (isolates ? !side.includes(other) : otherSide.includes(other));
        }
    }

    private record Impairment(Scope scope, long delayMillis, double lossPercent) {}

    private record LoadFactor(String client, double factor) {}

    private static final class State {
        final SortedMap<String, Partition> partitions = new TreeMap<>();
        final SortedMap<String, Impairment> impairments = new TreeMap<>();
        final SortedMap<String, LoadFactor> loadFactors = new TreeMap<>();
    }

    private final State state;
    private final Runnable changed;

    Faults(Kernel kernel, Runnable changed) {
        this.state = kernel.state("network-faults", State.class, State::new);
        this.changed = changed;
    }

    /** With {@link Scope#EVERYTHING} as the other side, it cuts one side off from all that is not in it. */
    public void partition(String id, Scope side, Scope otherSide) {
        state.partitions.put(id, new Partition(side, otherSide));
        changed.run();
    }

    public boolean hasPartition(Scope side, Scope otherSide) {
        return state.partitions.containsValue(new Partition(side, otherSide));
    }

    /**
     * Takes a Pod that is gone out of a fault that names it, so that another of its name starts afresh.
     *
     * @return whether that leaves the fault nothing to act on; it must then be healed
     */
    public boolean release(String id, ObjectKey pod) {
        Partition partition = state.partitions.get(id);
        Impairment impairment = state.impairments.get(id);
        if (partition != null) {
            Optional<Partition> rest = partition
                    .side()
                    .without(pod)
                    .flatMap(side -> partition.otherSide().without(pod).map(other -> new Partition(side, other)));
            rest.ifPresent(left -> state.partitions.put(id, left));
            return rest.isEmpty();
        } else if (impairment != null) {
            Optional<Scope> rest = impairment.scope().without(pod);
            rest.ifPresent(left -> state.impairments.put(
                    id, new Impairment(left, impairment.delayMillis(), impairment.lossPercent())));
            return rest.isEmpty();
        }
        return false;
    }

    public void delay(String id, Scope scope, long millis) {
        state.impairments.put(id, new Impairment(scope, millis, 0));
        changed.run();
    }

    public void loss(String id, Scope scope, double percent) {
        state.impairments.put(id, new Impairment(scope, 0, percent));
        changed.run();
    }

    /** Multiplies the rate of one steady client, or for "" of all. A factor of 0 stops it. */
    public void scaleLoad(String id, String client, double factor) {
        state.loadFactors.put(id, new LoadFactor(client, factor));
        changed.run();
    }

    public void heal(String id) {
        state.partitions.remove(id);
        state.impairments.remove(id);
        state.loadFactors.remove(id);
        changed.run();
    }

    long nanosToPass() {
        long nanos = 0;
        for (Partition partition : state.partitions.values()) {
            nanos += partition.side().nanosToMatch() + partition.otherSide().nanosToMatch();
        }
        for (Impairment impairment : state.impairments.values()) {
            nanos += impairment.scope().nanosToMatch();
        }
        return 4 * nanos;
    }

    boolean separate(Peer one, Peer other) {
        return state.partitions.values().stream()
                .anyMatch(partition -> partition.separates(one, other) || partition.separates(other, one));
    }

    /** An open connection with the delay and the loss that lie on its way. */
    Connection link(Peer from, Peer to, int port) {
        long delayMillis = 0;
        double arriving = 1;
        for (Impairment impairment : state.impairments.values()) {
            if (impairment.scope().includes(from) || impairment.scope().includes(to)) {
                delayMillis += impairment.delayMillis();
                arriving *= 1 - impairment.lossPercent() / 100;
            }
        }
        return new Connection(Connection.State.OPEN, "", from, to, port, delayMillis, 1 - arriving);
    }

    public double loadFactor(String client) {
        return state.loadFactors.values().stream()
                .filter(load -> load.client().isEmpty() || load.client().equals(client))
                .mapToDouble(LoadFactor::factor)
                .reduce(1, (product, factor) -> product * factor);
    }
}
