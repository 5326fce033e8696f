package dev.kubesim.engine.model;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** A port of the node that a container takes. */
public record HostPort(String address, String protocol, int port) {
    private static final String ANY_ADDRESS = "0.0.0.0";

    public static List<HostPort> of(Pod pod) {
        return pod.lastingContainers().stream()
                .flatMap(container -> container.ports().stream())
                .filter(port -> port.integer("hostPort") > 0)
                .map(port -> new HostPort(
                        port.string("hostIP", ANY_ADDRESS), port.string("protocol", "TCP"), port.integer("hostPort")))
                .collect(ImmutableList.toImmutableList());
    }

    public boolean conflictsWith(HostPort other) {
        return port == other.port
                && protocol.equals(other.protocol)
                && (address.equals(other.address) || address.equals(ANY_ADDRESS) || other.address.equals(ANY_ADDRESS));
    }

    @Override
    public String toString() {
        return (address.equals(ANY_ADDRESS) ? "" : address + ":") + port + "/" + protocol;
    }
}
