package dev.kubesim.engine.network;

import dev.kubesim.engine.apiserver.ApiServer;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.kernel.Kernel;
import dev.kubesim.engine.kernel.Outages;
import dev.kubesim.engine.kernel.SystemComponent;
import dev.kubesim.engine.model.Ingress;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.Pod;
import dev.kubesim.engine.model.Service;
import dev.kubesim.engine.model.Trees;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Follows a packet: through the proxy's rules, past faults and policies, to whatever listens. It changes nothing itself. */
final class Router {
    private final StoreReader store;
    private final Outages outages;
    private final Servers servers;
    private final KubeProxy proxy;
    private final Faults faults;
    private final Policies policies;
    private final PodAddresses pods;

    Router(Kernel kernel, ApiServer server, Servers servers, KubeProxy proxy, Faults faults) {
        this.store = server.store();
        this.outages = kernel.outages();
        this.servers = servers;
        this.proxy = proxy;
        this.faults = faults;
        this.policies = new Policies(store);
        this.pods = new PodAddresses(server);
    }

    /** Where a connection to this address ends: one equally likely answer for each backend that the balancer chooses. */
    List<Connection> route(Peer from, String ip, int port, String protocol, Balancer balancer) {
        List<ServiceRules> services = proxy.at(ip);
        for (ServiceRules rules : services) {
            store.meter().charge(100L * rules.service().spec().array("ports").size());
            for (Service.Port offered : rules.service().ports()) {
                if (offered.port() == port && offered.protocol().equals(protocol)) {
                    boolean local = !from.node().isEmpty() && isLocal(rules, "internalTrafficPolicy");
                    return forward(from, rules, offered, local ? from.node() : "", balancer);
                }
            }
        }
        if (!services.isEmpty()) {
            String why = "Service " + services.get(0).service().key() + " has no port " + port + "/" + protocol;
            return List.of(Connection.failed(Connection.State.TIMED_OUT, why, from, ip, port));
        }
        for (ServiceRules rules : proxy.atNodePort(port)) {
            Optional<Node> node = nodeAt(ip);
            Optional<Service.Port> offered = rules.service().ports().stream()
                    .filter(candidate ->
                            candidate.nodePort() == port && candidate.protocol().equals(protocol))
                    .findFirst();
            if (node.isPresent() && offered.isPresent()) {
                Connection entry = wire(from, peerOf(node.get()), port);
                String only =
                        isLocal(rules, "externalTrafficPolicy") ? node.get().name() : "";
                return entry.isOpen() ? forward(from, rules, offered.get(), only, balancer) : List.of(entry);
            }
        }
        return List.of(reach(from, ip, port, protocol));
    }

    private static boolean isLocal(ServiceRules rules, String policy) {
        return rules.service().spec().string(policy).equals("Local");
    }

    /** @param onlyNode "" for any */
    List<Connection> forward(Peer from, ServiceRules rules, Service.Port port, String onlyNode, Balancer balancer) {
        store.meter().charge(rules.nanosToFindBackends());
        List<ServiceRules.Backend> backends = rules.backends(
                port, backend -> onlyNode.isEmpty() || backend.node().equals(onlyNode));
        if (backends.isEmpty()) {
            // kube-proxy rejects when there are no endpoints at all, and drops when there are just none here.
            boolean anywhere = !rules.backends(port, backend -> true).isEmpty();
            Connection.State state = anywhere ? Connection.State.TIMED_OUT : Connection.State.REFUSED;
            return List.of(Connection.failed(
                    state, rules.whyEmpty(port), from, rules.service().clusterIp(), port.port()));
        }
        return balancer.choose(rules.service(), from, backends).stream()
                .map(backend -> reach(from, backend.ip(), backend.port(), port.protocol()))
                .toList();
    }

    /** Connects to a real address, with no Service in between. */
    Connection reach(Peer from, String ip, int port, String protocol) {
        if (Addresses.isLoopback(ip)) {
            return knock(from.at("127.0.0.1"), from, port, protocol);
        }
        Optional<Peer> found = peerAt(ip);
        if (found.isEmpty()) {
            String why = obstacle(from, Peer.host(ip, ip, ""), port, protocol).orElse("nothing has the address " + ip);
            return Connection.failed(Connection.State.TIMED_OUT, why, from, ip, port);
        }
        Peer host = found.get();
        for (Pod pod : host.pod().isEmpty() && !host.node().isEmpty() ? store.podsOn(host.node()) : List.<Pod>of()) {
            Trees.charge(store.meter(), pod.spec().get("containers"), 20, 0);
            OptionalInt published = publishedPort(pod, port, protocol);
            if (published.isPresent()) {
                return knock(from, Peer.of(pod), published.getAsInt(), protocol);
            }
        }
        return knock(from, host, port, protocol);
    }

    /** The Pod's port behind a port of its node, through hostPort or hostNetwork. */
    private OptionalInt publishedPort(Pod pod, int port, String protocol) {
        if (pod.usesHostNetwork() && servers.portState(pod, port, protocol, false) == Servers.PortState.OPEN) {
            return OptionalInt.of(port);
        }
        return pod.containers().stream()
                .flatMap(container -> container.ports().stream())
                .filter(declared -> !pod.isFinished()
                        && declared.integer("hostPort") == port
                        && declared.string("protocol").equals(protocol))
                .mapToInt(declared -> declared.integer("containerPort"))
                .findFirst();
    }

    private Connection knock(Peer from, Peer to, int port, String protocol) {
        Connection link = wire(from, to, port);
        Optional<String> obstacle = obstacle(from, to, port, protocol);
        if (obstacle.isPresent()) {
            return link.failing(Connection.State.TIMED_OUT, obstacle.get());
        }
        return switch (portState(to, port, protocol, Addresses.isLoopback(from.ip()))) {
            case OPEN -> link;
            case CLOSED -> link.failing(Connection.State.REFUSED, "nothing listens on port " + port + " of " + to);
            case SILENT -> link.failing(Connection.State.TIMED_OUT, to + " does not answer");
        };
    }

    /** Whether what an open connection has reached takes TLS. */
    boolean speaksTls(Connection connection) {
        return connection
                .to()
                .pod()
                .map(pod -> servers.speaksTls(
                        pod,
                        connection.port(),
                        Addresses.isLoopback(connection.from().ip())))
                .orElseGet(() -> connection.reachesApiServer() || connection.port() == 443);
    }

    /** The fault or the policy that drops packets between two peers. */
    Optional<String> obstacle(Peer from, Peer to, int port, String protocol) {
        store.meter().charge(3000 + faults.nanosToPass());
        Connection link = wire(from, to, port);
        if (!link.isOpen()) {
            return Optional.of(link.reason());
        }
        return from.place().equals(to.place()) ? Optional.empty() : policies.objection(from, to, port, protocol);
    }

    /** The way between the ends of an established connection, which no policy blocks. */
    Connection between(Established.Party from, Established.Party to, int port) {
        store.meter().charge(3000 + faults.nanosToPass());
        return wire(find(from), find(to), port);
    }

    private Peer find(Established.Party party) {
        Optional<Peer> found = party.pod() == null
                ? peerAt(party.ip()).filter(peer -> peer.place().equals(party.place()))
                : store.find(Kinds.POD, party.pod())
                        .filter(pod -> pod.uid().equals(party.podUid()))
                        .map(Peer::of);
        return found.map(peer -> peer.at(party.ip()))
                .orElseGet(() -> Peer.host(party.place(), party.ip(), party.node()));
    }

    private Connection wire(Peer from, Peer to, int port) {
        if (from.place().equals(to.place())) {
            return new Connection(Connection.State.OPEN, "", from, to, port, 0, 0);
        }
        Connection link = faults.link(from, to, port);
        if (!to.node().isEmpty() && !servers.isNodeOn(to.node())) {
            return link.failing(Connection.State.TIMED_OUT, "node " + to.node() + " is off");
        } else if (faults.separate(from, to)) {
            return link.failing(Connection.State.TIMED_OUT, "a partition separates " + from + " from " + to);
        }
        return link;
    }

    private Servers.PortState portState(Peer peer, int port, String protocol, boolean fromLoopback) {
        if (peer.pod().isPresent()) {
            return servers.portState(peer.pod().get(), port, protocol, fromLoopback);
        } else if (peer.equals(Peer.API_SERVER) && outages.isStopped(SystemComponent.Server.API_SERVER)) {
            return Servers.PortState.CLOSED;
        } else if (peer.equals(Peer.CORE_DNS) && outages.isStopped(SystemComponent.Server.CORE_DNS)) {
            return Servers.PortState.SILENT;
        }
        boolean open = switch (peer.ip()) {
            case Addresses.API_SERVER -> port == 6443;
            case Ingress.CONTROLLER_ADDRESS, PublicSites.ADDRESS -> port == 80 || port == 443;
            case Addresses.CLUSTER_DNS, Addresses.UPSTREAM_DNS -> port == 53;
            default -> false;
        };
        return open ? Servers.PortState.OPEN : Servers.PortState.CLOSED;
    }

    private Optional<Peer> peerAt(String ip) {
        return switch (ip) {
            case Addresses.API_SERVER -> Optional.of(Peer.API_SERVER);
            case Addresses.CLUSTER_DNS -> Optional.of(Peer.CORE_DNS);
            case Addresses.UPSTREAM_DNS -> Optional.of(Peer.host("resolver", ip, ""));
            case PublicSites.ADDRESS -> Optional.of(PublicSites.PEER);
            case Addresses.OUTSIDE -> Optional.of(Peer.OUTSIDE);
            case Ingress.CONTROLLER_ADDRESS -> Optional.of(Peer.INGRESS);
            default -> pods.find(ip).map(Peer::of).or(() -> nodeAt(ip).map(Router::peerOf));
        };
    }

    private Optional<Node> nodeAt(String ip) {
        store.meter().charge(100L * store.count(Kinds.NODE));
        return store.list(Kinds.NODE).stream()
                .filter(node -> node.ip().equals(ip))
                .findFirst();
    }

    private static Peer peerOf(Node node) {
        return Peer.host("node/" + node.name(), node.ip(), node.name());
    }
}
