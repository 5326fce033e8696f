package dev.kubesim.engine.network;

import dev.kubesim.engine.text.Bytes;

/**
 * An HTTP request as a server sees it.
 *
 * @param path with its query
 */
public record HttpCall(String method, String path, Headers headers, Bytes body, String clientIp) {
    public static HttpCall get(String path, Headers headers, String clientIp) {
        return new HttpCall("GET", path, headers, Bytes.EMPTY, clientIp);
    }

    /** The header, or "". */
    public String header(String name) {
        return headers.get(name);
    }

    public boolean isFromLoopback() {
        return Addresses.isLoopback(clientIp);
    }

    /** As it is sent. */
    public Bytes toBytes() {
        return HttpText.write(
                method + " " + path + " HTTP/1.1",
                body.isEmpty() ? headers : headers.withLengthOf(body),
                headers.isChunked() ? Chunks.encode(body, true) : body);
    }
}
