package dev.kubesim.engine.network;

import com.google.common.base.Ascii;
import dev.kubesim.engine.apiserver.StoreReader;
import java.util.Iterator;
import java.util.List;

/** Asks name servers on a client's behalf. A query is a packet like any other, so policies and faults can stop it. It changes nothing. */
public final class Dns {
    private final Zones zones;
    private final Router router;

    Dns(StoreReader store, Router router, PublicSites sites) {
        this.zones = new Zones(store, sites);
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
        boolean isCluster = server.equals(Addresses.CLUSTER_DNS);
        List<DnsAnswer.Entry> all = isCluster ? zones.inCluster(lowerCase) : zones.outside(lowerCase);
        boolean followsAlias = !type.equals("AAAA")
                || all.stream().noneMatch(entry -> entry.value().endsWith(".cluster.local."));
        List<DnsAnswer.Entry> entries = all.stream()
                .filter(entry -> entry.type().equals(type)
                        || (entry.type().equals("CNAME") && followsAlias)
                        || type.equals("ANY"))
                .toList();
        boolean exists = !all.isEmpty() || (isCluster && zones.hasNamesUnder(lowerCase));
        return new DnsAnswer(
                exists ? DnsAnswer.Status.NOERROR : DnsAnswer.Status.NXDOMAIN,
                name,
                entries,
                entries.isEmpty() ? "DNS has no record for " + name : "");
    }

    /** Tries the search path until a name has records, each with the first server that answers. */
    public DnsAnswer search(Peer from, Resolver resolver, String name, String type) {
        DnsAnswer none = new DnsAnswer(DnsAnswer.Status.NXDOMAIN, name, List.of(), "DNS has no record for " + name);
        for (String candidate : resolver.candidates(name)) {
            Iterator<String> servers = resolver.servers().iterator();
            DnsAnswer answer;
            do {
                answer = ask(from, servers.next(), candidate, type);
            } while (answer.status() == DnsAnswer.Status.TIMED_OUT && servers.hasNext());
            if (answer.status() == DnsAnswer.Status.TIMED_OUT
                    || !answer.entries().isEmpty()) {
                return answer;
            }
            none = answer.status() == DnsAnswer.Status.NOERROR ? answer : none;
        }
        return none;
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
