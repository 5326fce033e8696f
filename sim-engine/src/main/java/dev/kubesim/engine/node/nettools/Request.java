package dev.kubesim.engine.node.nettools;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.Peer;
import dev.kubesim.engine.network.Url;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a client is to send, and how patient it is.
 *
 * @param headers as "Name: value"; of two with one name the later wins
 * @param pinned addresses to use without asking DNS, by "host:port"
 */
record Request(
        String method,
        List<String> headers,
        String body,
        Trust trust,
        long connectMillis,
        long totalMillis,
        Map<String, String> pinned) {
    /** Which certificates are believed. Only the API server's is signed by the cluster's authority. */
    enum Trust {
        NONE,
        CLUSTER,
        ANY
    }

    HttpCall callTo(Url url, Peer client) {
        Map<String, String> all = new TreeMap<>();
        all.put("host", url.authority());
        if (!url.credentials().isEmpty()) {
            all.put("authorization", basic(url.credentials()));
        }
        for (String header : headers) {
            int colon = header.indexOf(':');
            if (colon > 0) {
                all.put(
                        Ascii.toLowerCase(header.substring(0, colon)),
                        header.substring(colon + 1).strip());
            }
        }
        return new HttpCall(method, url.path(), all, body, client.ip());
    }

    static String basic(String credentials) {
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }
}
