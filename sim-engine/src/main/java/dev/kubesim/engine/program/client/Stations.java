package dev.kubesim.engine.program.client;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.network.Connection;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.network.Network;
import dev.kubesim.engine.network.Peer;
import dev.kubesim.engine.network.Resolver;
import dev.kubesim.engine.node.runtime.ContainerRuntime;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.node.streaming.PortForwards;
import dev.kubesim.engine.shell.process.Context;
import java.util.List;
import java.util.Optional;

/** The way onto the network for a program that is a client. */
public final class Stations {
    private final Network network;
    private final ContainerRuntime runtime;
    private final PortForwards forwards;

    public Stations(Network network, ContainerRuntime runtime, PortForwards forwards) {
        this.network = network;
        this.runtime = runtime;
        this.forwards = forwards;
    }

    public Station of(ProgramContext program) {
        Context context = program.process();
        return new Station(
                network,
                program,
                program.peer(),
                port -> forwards.connect(context.userland(), port)
                        .map(forward -> forward.sandbox() == null
                                ? Connection.deadEnd(program.peer(), port)
                                : network.connect(peerOf(forward.sandbox()), "127.0.0.1", forward.port(), "TCP")));
    }

    /** Whether a {@code kubectl port-forward} has this port of the program's localhost. */
    public boolean isForwarded(ProgramContext program, int port) {
        return forwards.holds(program.process().userland(), port);
    }

    /**
     * Why a connection to a "host:port" would fail, in the C library's words; empty if it would succeed. It changes nothing. In
     * "db:5433:5432", which a host with a port of its own gives, the first port counts.
     */
    public Optional<String> whyUnreachable(Sandbox from, String address) {
        List<String> parts = Splitter.on(':').splitToList(address);
        int port = parts.size() < 2 ? 0 : requireNonNullElse(Ints.tryParse(parts.get(1)), 0);
        if (Ports.isLoopback(parts.get(0))) {
            return runtime.ports().isOpen(from, port, true) ? Optional.empty() : Optional.of("Connection refused");
        }
        return whyUnreachable(from, parts.get(0), port);
    }

    private Optional<String> whyUnreachable(Sandbox sandbox, String host, int port) {
        Peer peer = peerOf(sandbox);
        DnsAnswer answer = network.dns()
                .resolve(peer, Resolver.inNamespace(sandbox.podKey().namespace()), host);
        if (answer.addresses().isEmpty()) {
            return Optional.of(
                    answer.status() == DnsAnswer.Status.TIMED_OUT
                            ? "Temporary failure in name resolution"
                            : "Name or service not known");
        }
        return switch (network.dryRun(peer, answer.addresses().get(0), port).state()) {
            case OPEN -> Optional.empty();
            case REFUSED -> Optional.of("Connection refused");
            case UNREACHABLE -> Optional.of("No route to host");
            case TIMED_OUT -> Optional.of("Connection timed out");
        };
    }

    private Peer peerOf(Sandbox sandbox) {
        return network.peerOf(sandbox.podKey(), sandbox.podUid(), sandbox.node(), sandbox.ip());
    }
}
