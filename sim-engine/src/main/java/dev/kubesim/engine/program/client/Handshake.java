package dev.kubesim.engine.program.client;

import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.text.Work;
import java.util.List;

/**
 * What a server presented, and when.
 *
 * @param chain in PEM; "" if it has no certificate that it can use
 */
public record Handshake(long atMillis, String chain) {
    public List<X509Certificate> certificates(Work work) {
        return X509Certificate.readAll(chain, work);
    }
}
