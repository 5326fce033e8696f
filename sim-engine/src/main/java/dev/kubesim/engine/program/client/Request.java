package dev.kubesim.engine.program.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kubesim.engine.network.Headers;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.Url;
import java.util.Base64;
import java.util.Optional;

/**
 * What a client is to send, and how patient it is.
 *
 * @param via the host and port to connect to in place of the URL's
 */
public record Request(
        Purpose purpose, HttpCall call, Trust trust, long connectMillis, long totalMillis, Optional<Url> via) {
    /** What is done with the connection. */
    public enum Purpose {
        HTTP,
        /** Nothing: it only shows whether the port is open. */
        KNOCK,
        /** It goes as far as the {@link Transfer#handshake}. */
        HANDSHAKE,
        /** It becomes the {@link Transfer#socket}. */
        STREAM
    }

    /** One that sends nothing itself. */
    public static Request connecting(Purpose purpose, long connectMillis) {
        return new Request(
                purpose,
                HttpCall.get("/", Headers.NONE, ""),
                Trust.PUBLIC,
                connectMillis,
                Station.FOR_EVER,
                Optional.empty());
    }

    public static String basic(String credentials) {
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }
}
