package dev.kubesim.engine.apiserver.validation;

import dev.kubesim.engine.model.JsonString;
import java.util.List;

/** The rules of port numbers, port names and protocols. */
public final class Ports {
    public static final List<String> PROTOCOLS = List.of("SCTP", "TCP", "UDP");

    private Ports() {}

    public static void number(Field port) {
        port.between(1, 65_535);
    }

    public static void numberOrName(Field port) {
        if (port.value() instanceof JsonString) {
            port.check(Format.PORT_NAME);
        } else {
            number(port);
        }
    }

    public static void protocol(Field protocol) {
        if (protocol.require()) {
            protocol.oneOf(PROTOCOLS);
        }
    }
}
