package dev.kubesim.engine.network;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.text.Bytes;
import java.util.Optional;

/**
 * The one server outside the cluster. It has the {@link Mirrors}, and a stand-in for the few public sites that tutorials
 * fetch, so that egress rules and downloads can be tried.
 */
public final class PublicSites {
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
    private static final ImmutableMap<String, String> TYPES = ImmutableMap.of(
            "html", "text/html",
            "css", "text/css",
            "js", "text/javascript",
            "json", "application/json",
            "gz", "application/gzip",
            "tgz", "application/gzip",
            "tar", "application/x-tar",
            "zip", "application/zip",
            "png", "image/png",
            "jpg", "image/jpeg");
    private static final Bytes HOME_PAGE =
            Bytes.utf8("<html><body>This page stands in for a public site. A lab has no Internet.</body></html>\n");
    private static final long LATENCY_MILLIS = 20;

    private final Mirrors mirrors;

    PublicSites(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    /** Why a request was not answered with a file, if it was not. */
    public Optional<String> noticeFor(Url url, HttpReply reply) {
        return noticeFor(url.host(), url.path(), reply.status());
    }

    public static boolean isPlaceholder(HttpReply reply) {
        return reply.body().equals(HOME_PAGE);
    }

    Optional<String> addressOf(String name) {
        return NAMES.contains(name) || mirrors.hasHost(name) ? Optional.of(ADDRESS) : Optional.empty();
    }

    HttpReply answer(HttpCall call) {
        String host = Splitter.on(':').splitToList(call.header("Host")).get(0);
        Optional<String> address = MirrorAddress.ofRequest(host, call.path());
        Mirrors.Finding finding = address.map(mirrors::find).orElse(Mirrors.Finding.Lack.NO_MIRROR);
        boolean hasStandIn = NAMES.contains(host) || !mirrors.hasHost(host);
        HttpReply reply;
        if (finding instanceof Mirrors.Finding.File file) {
            reply = call.method().equals("GET") || call.method().equals("HEAD")
                    ? HttpReply.of(200, Headers.of("Content-Type", typeOf(address.orElseThrow())), file.content())
                    : HttpReply.text(405, "A mirror can only be read.\n").withHeader("Allow", "GET, HEAD");
        } else if (hasStandIn && (call.path().equals("/") || call.path().equals("/index.html"))) {
            reply = HttpReply.of(200, Headers.of("Content-Type", "text/html"), HOME_PAGE);
        } else if (hasStandIn && finding == Mirrors.Finding.Lack.NO_MIRROR) {
            reply = HttpReply.html(
                    404, "<html><body>A lab has no Internet, and this stand-in has only a home page.</body></html>\n");
        } else {
            int status = finding == Mirrors.Finding.Lack.NOT_DELIVERED ? 503 : 404;
            reply = HttpReply.text(
                    status,
                    status == 404
                            ? "404: Not Found\n"
                            : Notices.PREFIX
                                    + noticeFor(host, call.path(), status).orElseThrow() + "\n");
        }
        return reply.taking(LATENCY_MILLIS);
    }

    private Optional<String> noticeFor(String host, String target, int status) {
        if (status == 200) {
            return Optional.empty();
        }
        Optional<String> address = MirrorAddress.ofRequest(host, target);
        Optional<String> prefix = address.flatMap(mirrors::prefixOf);
        if (prefix.isEmpty()) {
            return Optional.of(
                    NAMES.contains(host) || !mirrors.hasHost(host)
                            ? Internet.noticeForPage(host)
                            : Internet.notice("the mirrors of " + host + " do not cover this path"));
        }
        String mirror = "the mirror of " + prefix.get();
        String path = address.orElseThrow().substring(prefix.get().length());
        return Optional.of(
                switch (status) {
                    case 404 -> Internet.notice(mirror + " has no file " + path);
                    case 405 -> Internet.notice(mirror + " can only be read");
                    default ->
                        "the lab has no copy of " + path + " from " + mirror + ", and cannot get one here; a"
                                + " scenario's checks can rely only on its own mirrors";
                });
    }

    private static String typeOf(String address) {
        return TYPES.getOrDefault(address.substring(address.lastIndexOf('.') + 1), "text/plain; charset=utf-8");
    }
}
