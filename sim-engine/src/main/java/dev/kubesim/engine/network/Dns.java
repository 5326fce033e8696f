package dev.kubesim.engine.network;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.StoreReader;
import java.util.List;

/** Asks name servers on a client's behalf. A query is a packet like any other, so policies and faults can stop it. It changes nothing. */
public final class Dns {
    private final Zones zones;
    private final Router router;

    Dns(StoreReader store, Router router) {
        this.zones = new Zones(store);
        this.router = router;
    }

    /** One question about one whole name. */
    public DnsAnswer ask(Peer from, String server, String name, String type) {
        Connection link = router.reach(Source.of(from), server, 53, "UDP");
        if (!link.isOpen() || link.lossChance() >= 1 || link.to().pod().isPresent()) {
            String why = link.isOpen() ? "no answer comes from " + link.to() : link.reason();
            return new DnsAnswer(DnsAnswer.Status.TIMED_OUT, name, List.of(), "DNS does not answer: " + why);
        }
        String lowerCase = Ascii.toLowerCase(name);
        List<DnsAnswer.Entry> all =
                server.equals(Addresses.CLUSTER_DNS) ? zones.inCluster(lowerCase) : zones.outside(lowerCase);
        List<DnsAnswer.Entry> entries = all.stream()
                .filter(entry -> entry.type().equals(type) || entry.type().equals("CNAME") || type.equals("ANY"))
                .toList();
        DnsAnswer.Status status = all.isEmpty() ? DnsAnswer.Status.NXDOMAIN : DnsAnswer.Status.NOERROR;
        return new DnsAnswer(status, name, entries, entries.isEmpty() ? "DNS has no record for " + name : "");
    }

    /** Tries the search path until a name has records. */
    public DnsAnswer search(Peer from, Resolver resolver, String name, String type) {
        for (String candidate : resolver.candidates(name)) {
            DnsAnswer answer = ask(from, resolver.server(), candidate, type);
            if (answer.status() == DnsAnswer.Status.TIMED_OUT
                    || !answer.entries().isEmpty()) {
                return answer;
            }
        }
        return new DnsAnswer(DnsAnswer.Status.NXDOMAIN, name, List.of(), "DNS has no record for " + name);
    }

    /** What a program's call to getaddrinfo finds. */
    public DnsAnswer resolve(Peer from, Resolver resolver, String host) {
        String known = resolver.hosts().getOrDefault(host, host);
        if (Addresses.isAddress(known)) {
            return DnsAnswer.ofAddress(host, known);
        }
        // From outside, a public name does not depend on the cluster's DNS.
        List<DnsAnswer.Entry> outside = from.equals(Peer.OUTSIDE) ? zones.outside(host) : List.of();
        DnsAnswer answer = outside.isEmpty()
                ? search(from, resolver, host, "A")
                : new DnsAnswer(DnsAnswer.Status.NOERROR, host, outside, "");
        if (answer.addresses().isEmpty() && answer.reason().isEmpty()) {
            String why = host + " is an alias of " + answer.entries().get(0).value() + ", which is not in this lab";
            return new DnsAnswer(DnsAnswer.Status.NXDOMAIN, host, answer.entries(), why);
        }
        return answer;
    }
}
