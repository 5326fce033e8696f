package dev.kubesim.engine.network;

import com.google.common.collect.ImmutableSet;
import java.util.Optional;

/** A stand-in for the few public sites that tutorials fetch, so that egress rules and downloads can be tried. */
final class PublicSites {
    /** In TEST-NET-2 of RFC 5737. */
    static final String ADDRESS = "198.51.100.1";

    static final Peer PEER = Peer.host("internet", ADDRESS, "");

    private static final ImmutableSet<String> NAMES = ImmutableSet.of(
            "example.com",
            "www.example.com",
            "google.com",
            "www.google.com",
            "kubernetes.io",
            "www.kubernetes.io",
            "info.cern.ch",
            "deb.debian.org",
            "dl-cdn.alpinelinux.org");
    private static final long LATENCY_MILLIS = 20;

    private PublicSites() {}

    static Optional<String> addressOf(String name) {
        return NAMES.contains(name) ? Optional.of(ADDRESS) : Optional.empty();
    }

    static HttpReply answer(HttpCall call) {
        boolean isHome = call.path().equals("/") || call.path().equals("/index.html");
        return HttpReply.html(
                        isHome ? 200 : 404,
                        isHome
                                ? "<html><body>This page stands in for a public site. A lab has no Internet.</body></html>\n"
                                : "<html><body>A lab has no Internet, and this stand-in has only a home page.</body></html>\n")
                .taking(LATENCY_MILLIS);
    }
}
