package dev.kubesim.engine.program.nginx.config;

import com.google.common.base.CharMatcher;
import dev.kubesim.engine.text.IpAddress;

/**
 * A host with a port and perhaps a path, as "listen", "server" and "proxy_pass" name them.
 *
 * @param port 0 if none is given
 * @param fault what is wrong with it, or ""
 */
public record Endpoint(String host, int port, String uri, String fault) {
    private static final int HIGHEST_PORT = 65_535;

    public static Endpoint parse(String text, boolean mayHaveUri) {
        if (text.startsWith("unix:")) {
            return new Endpoint(text, 0, "", "");
        }
        int uriStart = CharMatcher.anyOf("/?").indexIn(text + "/");
        String uri = text.substring(uriStart);
        String authority = text.substring(0, uriStart);
        int colon = authority.indexOf(':', authority.indexOf(']') + 1);
        String host = colon < 0 ? authority : authority.substring(0, colon);
        long port = colon < 0 ? 0 : Units.number(authority.substring(colon + 1));
        if (!uri.isEmpty() && !mayHaveUri) {
            return faulty("invalid host");
        } else if (colon >= 0 && (port < 1 || port > HIGHEST_PORT)) {
            return faulty("invalid port");
        }
        return host.isEmpty() ? faulty("no host") : new Endpoint(host, (int) port, uri, "");
    }

    private static Endpoint faulty(String fault) {
        return new Endpoint("", 0, "", fault);
    }

    public int portOr(int usual) {
        return port == 0 ? usual : port;
    }

    public boolean isSocketFile() {
        return host.startsWith("unix:");
    }

    /** Whether the host must be looked up. */
    public boolean isName() {
        return !isSocketFile()
                && !host.startsWith("[")
                && IpAddress.parseStrictly(host).isEmpty();
    }
}
