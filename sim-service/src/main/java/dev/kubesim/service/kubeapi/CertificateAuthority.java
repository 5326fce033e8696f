package dev.kubesim.service.kubeapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.JsonText;
import dev.kubesim.service.database.ServiceKeys;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.springframework.stereotype.Component;

/** The authority that kubeconfigs trust. It is made at the first start, and signs a server certificate at each. */
@Component
final class CertificateAuthority {
    private static final X500Name NAME = new X500Name("CN=KubeSim CA");
    private static final Duration AUTHORITY_LIFETIME = Duration.ofDays(3650);

    /** The longest that every platform accepts of a server's certificate. */
    private static final Duration SERVER_LIFETIME = Duration.ofDays(820);

    private final PrivateKey key;
    private final X509CertificateHolder certificate;

    CertificateAuthority(ServiceKeys keys) throws GeneralSecurityException, IOException {
        JsonObject stored = JsonText.parse(
                        new String(keys.findOrCreate("kube-api-authority", CertificateAuthority::generate), UTF_8))
                .asObject();
        key = KeyFactory.getInstance("EC")
                .generatePrivate(new PKCS8EncodedKeySpec(Base64.getDecoder().decode(stored.string("key"))));
        certificate = new X509CertificateHolder(Base64.getDecoder().decode(stored.string("certificate")));
    }

    String certificatePem() {
        try {
            return "-----BEGIN CERTIFICATE-----\n"
                    + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(certificate.getEncoded())
                    + "\n-----END CERTIFICATE-----\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** TLS for a server that is reached as this host, or on the loopback. */
    SslContext serverContext(String host) {
        GeneralName[] names = Stream.of(host, "localhost", "127.0.0.1", "::1")
                .distinct()
                .map(name -> new GeneralName(
                        InetAddresses.isInetAddress(name) ? GeneralName.iPAddress : GeneralName.dNSName, name))
                .toArray(GeneralName[]::new);
        try {
            KeyPair pair = newKeyPair();
            X509v3CertificateBuilder server = certificateFor(
                            new X500Name("CN=KubeSim"), pair.getPublic(), SERVER_LIFETIME)
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(
                            Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                    .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                    .addExtension(
                            Extension.authorityKeyIdentifier,
                            false,
                            new JcaX509ExtensionUtils()
                                    .createAuthorityKeyIdentifier(certificate.getSubjectPublicKeyInfo()));
            return SslContextBuilder.forServer(pair.getPrivate(), sign(server, key))
                    .build();
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("could not make the Kubernetes port's certificate", e);
        }
    }

    private static byte[] generate() {
        try {
            KeyPair pair = newKeyPair();
            X509v3CertificateBuilder authority = certificateFor(NAME, pair.getPublic(), AUTHORITY_LIFETIME)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
            Base64.Encoder base64 = Base64.getEncoder();
            return JsonObject.of("key", base64.encodeToString(pair.getPrivate().getEncoded()))
                    .with(
                            "certificate",
                            base64.encodeToString(
                                    sign(authority, pair.getPrivate()).getEncoded()))
                    .toString()
                    .getBytes(UTF_8);
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("could not make the Kubernetes port's authority", e);
        }
    }

    /** It is valid from yesterday, for clients whose clocks are behind. */
    private static X509v3CertificateBuilder certificateFor(X500Name subject, PublicKey publicKey, Duration lifetime)
            throws GeneralSecurityException, IOException {
        Instant start = Instant.now().minus(Duration.ofDays(1));
        BigInteger serial = new BigInteger(127, new SecureRandom());
        return new JcaX509v3CertificateBuilder(
                        NAME, serial, Date.from(start), Date.from(start.plus(lifetime)), subject, publicKey)
                .addExtension(
                        Extension.subjectKeyIdentifier,
                        false,
                        new JcaX509ExtensionUtils().createSubjectKeyIdentifier(publicKey));
    }

    private static X509Certificate sign(X509v3CertificateBuilder unsigned, PrivateKey signer)
            throws GeneralSecurityException, OperatorCreationException {
        return new JcaX509CertificateConverter()
                .getCertificate(unsigned.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer)));
    }

    private static KeyPair newKeyPair() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }
}
