package dev.kubesim.service.sharding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;

final class ClusterTlsTest {
    private static final char[] PASSWORD = "kubesim".toCharArray();
    private static final int ROUNDS = 20;

    private final byte[] key = ClusterTls.generate();
    private final SSLEngine server = new ClusterTls(key).createServerSSLEngine("replica", 0);

    @Test
    void replicasWithOneKeyKnowEachOther() throws SSLException {
        SSLEngine client = new ClusterTls(key).createClientSSLEngine("replica", 0);

        shakeHands(client);

        assertThat(server.getSession().getPeerCertificates())
                .isEqualTo(client.getSession().getPeerCertificates());
    }

    @Test
    void aReplicaDoesNotTalkToAnotherCluster() {
        SSLEngine client = new ClusterTls(ClusterTls.generate()).createClientSSLEngine("replica", 0);

        assertThatThrownBy(() -> shakeHands(client)).isInstanceOf(SSLException.class);
    }

    @Test
    void aClientWithNoKeyIsRefused() throws GeneralSecurityException, IOException {
        SSLEngine client = trustingClient(new KeyManager[0]);

        assertThatThrownBy(() -> shakeHands(client)).isInstanceOf(SSLException.class);
    }

    @Test
    void aClientWithAnotherKeyIsRefused() throws GeneralSecurityException, IOException {
        KeyManagerFactory other = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        other.init(open(ClusterTls.generate()), PASSWORD);
        SSLEngine client = trustingClient(other.getKeyManagers());

        assertThatThrownBy(() -> shakeHands(client)).isInstanceOf(SSLException.class);
    }

    /** It accepts the server, so that only the server can refuse. */
    private SSLEngine trustingClient(KeyManager[] own) throws GeneralSecurityException, IOException {
        TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trusted.init(open(key));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own, trusted.getTrustManagers(), null);
        SSLEngine client = context.createSSLEngine();
        client.setUseClientMode(true);
        return client;
    }

    private static KeyStore open(byte[] stored) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(new ByteArrayInputStream(stored), PASSWORD);
        return store;
    }

    private void shakeHands(SSLEngine client) throws SSLException {
        ByteBuffer toServer = ByteBuffer.allocate(1 << 17);
        ByteBuffer toClient = ByteBuffer.allocate(1 << 17);
        for (int round = 0; round < ROUNDS; round++) {
            step(client, toClient, toServer);
            step(server, toServer, toClient);
        }
    }

    private static void step(SSLEngine engine, ByteBuffer incoming, ByteBuffer outgoing) throws SSLException {
        engine.unwrap(incoming.flip(), ByteBuffer.allocate(1 << 17));
        incoming.compact();
        for (Runnable task = engine.getDelegatedTask(); task != null; task = engine.getDelegatedTask()) {
            task.run();
        }
        engine.wrap(ByteBuffer.allocate(0), outgoing);
    }
}
