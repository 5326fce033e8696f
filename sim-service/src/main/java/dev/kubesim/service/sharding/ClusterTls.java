package dev.kubesim.service.sharding;

import dev.kubesim.service.database.ServiceKeys;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Instant;
import java.util.Date;
import java.util.Objects;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManagerFactory;
import org.apache.pekko.remote.artery.tcp.SSLEngineProvider;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import scala.Option;

/**
 * Mutual TLS between replicas. All show one certificate and trust no other, and its key is in the database. So whoever
 * can read the labs there may join, and nobody else.
 */
final class ClusterTls implements SSLEngineProvider {
    private static final String PROTOCOL = "TLSv1.3";
    private static final Instant NO_EXPIRY = Instant.parse("9999-12-31T23:59:59Z");

    /** The format wants one. It is the database that guards the key. */
    private static final char[] PASSWORD = "kubesim".toCharArray();

    private final SSLContext context;

    /** @param keyStore as {@link #generate} makes it */
    ClusterTls(byte[] keyStore) {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(new ByteArrayInputStream(keyStore), PASSWORD);
            KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            own.init(store, PASSWORD);
            TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trusted.init(store);
            context = SSLContext.getInstance(PROTOCOL);
            context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("could not read the cluster's key", e);
        }
    }

    /** Each version has a key of its own, which keeps versions that may not understand each other apart. */
    static ClusterTls sharedThrough(ServiceKeys keys) {
        String version = Objects.toString(ClusterTls.class.getPackage().getImplementationVersion(), "development");
        return new ClusterTls(keys.findOrCreate("cluster-" + version, ClusterTls::generate));
    }

    static byte[] generate() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair pair = generator.generateKeyPair();
            X500Name name = new X500Name("CN=KubeSim replica");
            Certificate certificate = new JcaX509CertificateConverter()
                    .getCertificate(new JcaX509v3CertificateBuilder(
                                    name,
                                    BigInteger.ONE,
                                    Date.from(Instant.EPOCH),
                                    Date.from(NO_EXPIRY),
                                    name,
                                    pair.getPublic())
                            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate())));
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("replica", pair.getPrivate(), PASSWORD, new Certificate[] {certificate});
            ByteArrayOutputStream stored = new ByteArrayOutputStream();
            store.store(stored, PASSWORD);
            return stored.toByteArray();
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("could not make the cluster's key", e);
        }
    }

    @Override
    public SSLEngine createServerSSLEngine(String host, int port) {
        SSLEngine engine = engine(false);
        engine.setNeedClientAuth(true);
        return engine;
    }

    @Override
    public SSLEngine createClientSSLEngine(String host, int port) {
        return engine(true);
    }

    /** The handshake has shown that the peer holds the key, and there is no name to check. */
    @Override
    public Option<Throwable> verifyClientSession(String host, SSLSession session) {
        return Option.empty();
    }

    @Override
    public Option<Throwable> verifyServerSession(String host, SSLSession session) {
        return Option.empty();
    }

    private SSLEngine engine(boolean isClient) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(isClient);
        engine.setEnabledProtocols(new String[] {PROTOCOL});
        return engine;
    }
}
