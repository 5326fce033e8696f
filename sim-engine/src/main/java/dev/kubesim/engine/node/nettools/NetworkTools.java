package dev.kubesim.engine.node.nettools;

import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.network.Network;
import dev.kubesim.engine.network.Peer;
import dev.kubesim.engine.network.Resolver;
import dev.kubesim.engine.node.runtime.ContainerRuntime;
import dev.kubesim.engine.node.runtime.Sandbox;
import dev.kubesim.engine.node.streaming.PortForwards;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.ProgramTable;
import dev.kubesim.engine.shell.process.States;
import dev.kubesim.engine.text.BadInputException;
import java.util.List;
import java.util.Optional;

/** The table of network programs, and the way onto the network for them and for the images' own clients. */
public final class NetworkTools {
    private final Network network;
    private final ContainerRuntime runtime;
    private final PortForwards forwards;
    private final StoreReader store;

    public NetworkTools(Network network, ContainerRuntime runtime, PortForwards forwards, StoreReader store) {
        this.forwards = forwards;
        this.network = network;
        this.runtime = runtime;
        this.store = store;
    }

    public void install(ProgramTable programs) {
        programs.register(
                "curl",
                "Send an HTTP request",
                States.keeping(List.of(Downloads.class), context -> new Curl(stationOf(context)).run()));
        programs.register(
                "wget",
                "Fetch a URL",
                States.keeping(List.of(Downloads.class), context -> new Wget(stationOf(context)).run()));
        programs.register(
                "nc",
                "Try a port, or listen on one",
                States.keeping(
                        States.nestedIn(Netcat.class),
                        context -> new Netcat(stationOf(context), runtime.ports()).run()));
        programs.register(
                "nslookup",
                "Look up a name",
                States.keeping(List.of(Query.class), context -> new Nslookup(stationOf(context)).run()));
        programs.register(
                "dig",
                "Look up DNS records",
                States.keeping(List.of(Query.class), context -> new Dig(stationOf(context)).run()));
        programs.register(
                "ping",
                "See whether an address answers",
                States.keeping(States.nestedIn(Ping.class), context -> new Ping(stationOf(context)).run()));
        programs.registerForImages(
                "netstat", context -> new Sockets(context, sandboxOf(context), runtime.ports()).netstat());
        programs.registerForImages("ss", context -> new Sockets(context, sandboxOf(context), runtime.ports()).ss());
        programs.registerForImages("ip", context -> new Interfaces(context, sandboxOf(context)).ip());
        programs.registerForImages("ifconfig", context -> new Interfaces(context, sandboxOf(context)).ifconfig());
        programs.registerForImages(
                "host", States.keeping(List.of(Query.class), context -> new HostCommand(stationOf(context)).run()));
        runtime.ports().dialWith(this::whyUnreachable);
    }

    private Sandbox sandboxOf(Context context) {
        return runtime.sandboxOf(context.userland())
                .orElseThrow(() -> new BadInputException("it runs only in a container"));
    }

    private Station stationOf(Context context) {
        return new Station(
                network,
                context,
                runtime.sandboxOf(context.userland()).map(this::peerOf).orElse(Peer.OUTSIDE),
                port -> forwards.find(context.userland(), port)
                        .map(forward ->
                                network.connect(peerOf(forward.sandbox()), "127.0.0.1", forward.port(), "TCP")));
    }

    /** A sandbox has its address before the Pod's status shows it, and can outlive a Pod that was deleted by force. */
    private Peer peerOf(Sandbox sandbox) {
        JsonObject pod = store.find(Kinds.POD, sandbox.podKey())
                .filter(found -> found.uid().equals(sandbox.podUid()))
                .map(Pod::json)
                .orElseGet(() ->
                        Kinds.POD.newObject(sandbox.podKey()).with("spec", JsonObject.of("nodeName", sandbox.node())));
        return Peer.of(new Pod(pod.update("status", status -> status.with("podIP", sandbox.ip()))));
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
            case TIMED_OUT -> Optional.of("Connection timed out");
        };
    }
}
