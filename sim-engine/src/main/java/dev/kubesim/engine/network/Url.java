package dev.kubesim.engine.network;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Where a client is to go.
 *
 * @param credentials "user:password", or ""
 * @param path with its query
 */
public record Url(String scheme, String credentials, String host, int port, String path) {
    /** Without a scheme it is HTTP. */
    public static Url parse(String text) {
        int schemeEnd = text.indexOf("://");
        boolean hasScheme = schemeEnd > 0 && text.indexOf('/') > schemeEnd;
        String scheme = hasScheme ? Ascii.toLowerCase(text.substring(0, schemeEnd)) : "http";
        String rest = Splitter.on('#')
                .splitToList(text.substring(hasScheme ? schemeEnd + 3 : 0))
                .get(0);
        int pathStart = CharMatcher.anyOf("/?").indexIn(rest + "/");
        String path = rest.substring(pathStart);
        int at = rest.lastIndexOf('@', pathStart);
        if (rest.startsWith("[", at + 1)) {
            throw new NotSimulatedException("IPv6 is not simulated");
        }
        List<String> authority = Splitter.on(':').limit(2).splitToList(rest.substring(at + 1, pathStart));
        String host = Ascii.toLowerCase(authority.get(0));
        if (host.isEmpty()
                || CharMatcher.whitespace().or(CharMatcher.javaIsoControl()).matchesAnyOf(rest)) {
            throw new BadInputException(
                    host.isEmpty() ? "No host part in the URL" : "Malformed input to a URL function");
        }
        Integer port = Ints.tryParse(
                authority.size() == 2 && !authority.get(1).isEmpty() ? authority.get(1) : usualPort(scheme));
        if (port == null || port < 0 || port > 65535) {
            throw new BadInputException("Port number was not a decimal number between 0 and 65535");
        }
        return new Url(
                scheme, rest.substring(0, Math.max(0, at)), host, port, path.startsWith("/") ? path : "/" + path);
    }

    private static String usualPort(String scheme) {
        return scheme.equals("https") ? "443" : "80";
    }

    public boolean isSecure() {
        return scheme.equals("https");
    }

    public boolean isHttp() {
        return isSecure() || scheme.equals("http");
    }

    /** As in a Host header. */
    public String authority() {
        return Integer.toString(port).equals(usualPort(scheme)) ? host : host + ":" + port;
    }

    /** Where a redirect from here leads. */
    public Url follow(String location) {
        if (location.contains("://")) {
            return parse(location);
        }
        String base = location.startsWith("/") ? "" : path.substring(0, path.lastIndexOf('/') + 1);
        return new Url(scheme, credentials, host, port, withoutDots(base + location));
    }

    /** Section 5.2.4 of RFC 3986. */
    private static String withoutDots(String target) {
        int end = (target + "?").indexOf('?');
        Deque<String> kept = new ArrayDeque<>();
        String last = "";
        for (String segment : Splitter.on('/').split(target.substring(1, end))) {
            last = segment;
            if (segment.equals("..")) {
                kept.pollLast();
            } else if (!segment.equals(".")) {
                kept.addLast(segment);
            }
        }
        if (last.equals(".") || last.equals("..")) {
            kept.addLast("");
        }
        return "/" + String.join("/", kept) + target.substring(end);
    }

    @Override
    public String toString() {
        return scheme + "://" + authority() + path;
    }
}
