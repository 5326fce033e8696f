package dev.kubesim.engine.network;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.kubesim.engine.apiserver.StoreReader;
import dev.kubesim.engine.model.EndpointSlice;
import dev.kubesim.engine.model.Ingress;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Node;
import dev.kubesim.engine.model.ObjectKey;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names that exist, by the Kubernetes DNS specification. Outside the cluster are only its nodes, Ingress hosts and {@link PublicSites}. */
record Zones(StoreReader store) {
    private static final String DOMAIN = ".cluster.local";
    private static final String REVERSE = ".in-addr.arpa";
    private static final int MAX_ALIASES = 8;

    /** What CoreDNS has for a name, of any type. */
    List<DnsAnswer.Entry> inCluster(String name) {
        List<DnsAnswer.Entry> entries = new ArrayList<>(own(name));
        for (int aliases = 0; aliases < MAX_ALIASES && !entries.isEmpty(); aliases++) {
            DnsAnswer.Entry last = entries.get(entries.size() - 1);
            if (!last.type().equals("CNAME")
                    || !entries.addAll(own(CharMatcher.is('.').trimTrailingFrom(last.value())))) {
                break;
            }
        }
        return entries;
    }

    List<DnsAnswer.Entry> outside(String name) {
        List<Resource> classes = store.list(Kinds.INGRESS_CLASS);
        store.list(Ingress.KIND)
                .forEach(ingress -> store.meter()
                        .charge(200
                                + 100L
                                        * (classes.size()
                                                + ingress.spec().array("rules").size())));
        boolean ingressHost = store.list(Ingress.KIND).stream()
                .filter(ingress -> ingress.isServed(classes))
                .flatMap(ingress -> ingress.rules().stream())
                .anyMatch(rule -> Ingress.covers(rule.string("host"), name));
        Optional<String> address = ingressHost
                ? Optional.of(Ingress.CONTROLLER_ADDRESS)
                : store.find(Kinds.NODE, ObjectKey.clusterScoped(name))
                        .map(Node::ip)
                        .or(() -> PublicSites.addressOf(name));
        return addresses(name, address.stream());
    }

    private List<DnsAnswer.Entry> own(String name) {
        store.meter().charge(1000 + 50L * name.length());
        if (name.endsWith(REVERSE)) {
            return pointers(name);
        } else if (!name.endsWith(DOMAIN)) {
            return outside(name);
        }
        List<String> labels = labelsBefore(DOMAIN, name);
        if (labels.size() == 3 && labels.get(0).equals("pod")) {
            boolean exists = store.find(Kinds.NAMESPACE, ObjectKey.clusterScoped(labels.get(1)))
                    .isPresent();
            return addresses(name, Stream.of(labels.get(2).replace('-', '.')).filter(address -> exists));
        } else if (labels.size() < 3 || !labels.get(0).equals("svc")) {
            return List.of();
        } else if (labels.equals(List.of("svc", "kube-system", "kube-dns"))) {
            return addresses(name, Stream.of(Addresses.CLUSTER_DNS));
        }
        return store.find(Service.KIND, new ObjectKey(labels.get(1), labels.get(2)))
                .map(service -> under(service, name, labels.subList(3, labels.size())))
                .orElse(List.of());
    }

    /** Last first. */
    private static List<String> labelsBefore(String suffix, String name) {
        return Lists.reverse(Splitter.on('.').splitToList(name.substring(0, name.length() - suffix.length())));
    }

    private List<DnsAnswer.Entry> under(Service service, String name, List<String> labels) {
        if (service.isExternalName()) {
            String target = CharMatcher.is('.').trimTrailingFrom(service.spec().string("externalName"));
            return labels.isEmpty() ? List.of(new DnsAnswer.Entry(name, "CNAME", target + ".")) : List.of();
        } else if (labels.size() == 1) {
            return addresses(
                    name,
                    ready(service)
                            .filter(endpoint -> hostOf(endpoint).equals(labels.get(0)))
                            .map(EndpointSlice.Endpoint::address));
        }
        List<DnsAnswer.Entry> entries = new ArrayList<>();
        if (labels.isEmpty()) {
            entries.addAll(addresses(
                    name,
                    service.isHeadless()
                            ? ready(service).map(EndpointSlice.Endpoint::address)
                            : Stream.of(service.clusterIp())));
        }
        for (Service.Port port : service.ports()) {
            if (labels.isEmpty()
                    || labels.equals(List.of("_" + Ascii.toLowerCase(port.protocol()), "_" + port.name()))) {
                entries.addAll(locations(service, port, name));
            }
        }
        return entries;
    }

    private List<DnsAnswer.Entry> locations(Service service, Service.Port port, String name) {
        List<String> targets = service.isHeadless()
                ? ready(service)
                        .map(endpoint -> port.json().integer("targetPort", port.port()) + " " + hostOf(endpoint) + "."
                                + nameOf(service))
                        .toList()
                : List.of(port.port() + " " + nameOf(service));
        return targets.stream()
                .map(target ->
                        new DnsAnswer.Entry(name, "SRV", "0 " + Math.max(1, 100 / targets.size()) + " " + target))
                .toList();
    }

    private List<DnsAnswer.Entry> pointers(String name) {
        String address = String.join(".", labelsBefore(REVERSE, name));
        Stream<String> names = address.equals(Addresses.CLUSTER_DNS)
                ? Stream.of("kube-dns.kube-system.svc" + DOMAIN + ".")
                : store.list(Service.KIND).stream()
                        .flatMap(service -> service.clusterIp().equals(address)
                                ? Stream.of(nameOf(service))
                                : ready(service)
                                        .filter(endpoint -> endpoint.address().equals(address))
                                        .map(endpoint -> hostOf(endpoint) + "." + nameOf(service)));
        return names.map(found -> new DnsAnswer.Entry(name, "PTR", found)).toList();
    }

    private Stream<EndpointSlice.Endpoint> ready(Service service) {
        store.meter().charge(1000 + ServiceRules.of(service, store).nanosToFindBackends());
        return store.select(EndpointSlice.KIND, service.namespace(), EndpointSlice.ofService(service.name())).stream()
                .flatMap(slice -> slice.endpoints().stream())
                .filter(EndpointSlice.Endpoint::isReady);
    }

    private static String hostOf(EndpointSlice.Endpoint endpoint) {
        return endpoint.hostname().isEmpty() ? endpoint.address().replace('.', '-') : endpoint.hostname();
    }

    private static String nameOf(Service service) {
        return service.name() + "." + service.namespace() + ".svc" + DOMAIN + ".";
    }

    private static List<DnsAnswer.Entry> addresses(String name, Stream<String> addresses) {
        return addresses
                .filter(Addresses::isAddress)
                .distinct()
                .map(address -> new DnsAnswer.Entry(name, "A", address))
                .toList();
    }
}
