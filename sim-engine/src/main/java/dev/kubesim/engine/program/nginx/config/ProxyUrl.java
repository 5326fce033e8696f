package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.Ascii;
import java.util.Optional;
import java.util.stream.Stream;

/** Where "proxy_pass" sends a request. */
public record ProxyUrl(boolean isSecure, Endpoint endpoint) {
    /** Empty unless it starts with one of the two schemes. */
    public static Optional<ProxyUrl> parse(String text) {
        String lower = Ascii.toLowerCase(text);
        return lower.startsWith("http://") || lower.startsWith("https://")
                ? Optional.of(new ProxyUrl(lower.startsWith("https"), Endpoint.parse(afterScheme(text), true)))
                : Optional.empty();
    }

    /** Whether "return" and "rewrite" take the text for a redirect. */
    public static boolean isAbsolute(String text) {
        return Stream.of("http://", "https://", "$scheme").anyMatch(text::startsWith);
    }

    public static String afterScheme(String text) {
        return text.substring(text.indexOf("://") + 3);
    }

    public int port() {
        return endpoint.portOr(usualPort());
    }

    /** As in a Host header. */
    public String authority() {
        return endpoint.host() + (port() == usualPort() ? "" : ":" + port());
    }

    public String scheme() {
        return isSecure ? "https://" : "http://";
    }

    private int usualPort() {
        return isSecure ? 443 : 80;
    }
}
