package dev.kubesim.engine.program.client;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.network.Connection;
import dev.kubesim.engine.network.DnsAnswer;
import dev.kubesim.engine.network.Internet;
import dev.kubesim.engine.network.Network;
import dev.kubesim.engine.network.Peer;
import dev.kubesim.engine.network.Resolver;
import dev.kubesim.engine.node.runtime.Ports;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Options;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Where a program stands in the network, during one of its steps.
 *
 * @param forwarded connects through the {@code kubectl port-forward} that holds a local port, if one does
 */
public record Station(Network network, ProgramContext program, Peer peer, IntFunction<Optional<Connection>> forwarded) {
    /** From starting a program to its first packet. It is enough for proxies to learn of a Pod that has just become ready. */
    public static final long START_MILLIS = 50;

    /** A resolver's two tries of five seconds. */
    public static final long DNS_PATIENCE_MILLIS = 10_000;

    public static final long FOR_EVER = 1L << 50;

    public Context context() {
        return program.process();
    }

    public Resolver resolver() {
        return program.resolver();
    }

    public Connection connect(String ip, int port, String protocol) {
        Optional<Connection> tunnel = Ports.isLoopback(ip) ? forwarded.apply(port) : Optional.empty();
        return tunnel.orElseGet(() -> network.connect(peer, ip, port, protocol));
    }

    public DnsAnswer resolve(String host) {
        Resolver resolver = resolver();
        DnsAnswer answer = network.dns().resolve(peer, resolver, host);
        Internet.noticeFor(answer, resolver.server()).ifPresent(program::notice);
        if (!Addresses.isAddress(host)) {
            network.showQuery(peer, answer);
        }
        return answer;
    }

    /** A question put straight to a name server, or for "" to the usual ones. */
    public DnsAnswer query(String server, String name, String type, boolean searching) {
        Resolver usual = resolver();
        Resolver chosen = new Resolver(
                server.isEmpty() ? usual.servers() : List.of(server),
                searching ? usual.searchPath() : List.of(),
                usual.ndots(),
                usual.hosts());
        DnsAnswer answer = network.dns().search(peer, chosen, name, Ascii.toUpperCase(type));
        network.showQuery(peer, answer);
        if (type.equalsIgnoreCase("A")) {
            Internet.noticeFor(answer, chosen.server()).ifPresent(program::notice);
        }
        return answer;
    }

    /** The name under which an address is looked up in reverse. */
    public static String reverseOf(String address) {
        return String.join(".", Lists.reverse(Splitter.on('.').splitToList(address))) + ".in-addr.arpa";
    }

    /** Whether wget, nc and ping act as BusyBox's. */
    public boolean isBusyBox() {
        return context().isApplet() || context().isInTerminal() || program.hasCommonTools();
    }

    /** Whether it is the applet of a busybox image that is older than this 1.x. */
    public boolean isBusyBoxBefore(int minor) {
        if (!context().isApplet()
                || context().isInTerminal()
                || !program.image().reference().repository().contains("busybox")) {
            return false;
        }
        List<String> version = Splitter.on('.').splitToList(program.image().version());
        return version.size() > 1 && requireNonNullElse(Ints.tryParse(version.get(1)), minor) < minor;
    }

    /** An option's value in seconds, as milliseconds. 0 means no limit. */
    public static long millis(Options options, String name, long absent) {
        return options.value(name)
                .map(text -> {
                    Double seconds = Doubles.tryParse(text);
                    if (seconds == null || !(seconds >= 0)) {
                        throw new Options.UsageException("invalid number '" + text + "'");
                    }
                    return seconds == 0 ? FOR_EVER : (long) Math.min(FOR_EVER, Math.ceil(seconds * 1000));
                })
                .orElse(absent);
    }
}
