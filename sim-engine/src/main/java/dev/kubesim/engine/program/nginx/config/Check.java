package dev.kubesim.engine.program.nginx.config;

import com.google.common.collect.Streams;
import java.util.Optional;

/** Something that nginx says, or must look up, while it reads a configuration. */
public sealed interface Check {
    record Warning(String message) implements Check {}

    /** The configuration is refused here, so it is the last. */
    record Fault(String message) implements Check {}

    /** @param what is not simulated, as the subject of a sentence */
    record Unsimulated(String what) implements Check {}

    /** @param failure what nginx says if the name has no address */
    record Host(String name, String failure) implements Check {}

    record Account(String user, String group, Place place) implements Check {}

    record Compiles(Expression expression, Place place) implements Check {}

    record KeyPair(String certificate, String key) implements Check {
        /** The first that a server names or inherits. */
        public static Optional<KeyPair> of(Block server, Invocation invocation) {
            return Streams.zip(
                            server.inherited("ssl_certificate").stream(),
                            server.inherited("ssl_certificate_key").stream(),
                            (certificate, key) -> new KeyPair(
                                    invocation.besideFile(certificate.first()), invocation.besideFile(key.first())))
                    .findFirst();
        }

        public String name() {
            return certificate + "\n" + key;
        }
    }

    /** @param call the function of OpenSSL that opens it */
    record Opens(String path, String call) implements Check {}
}
