package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.Work;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.jspecify.annotations.Nullable;

/** The elliptic curves that Kubernetes takes. */
public enum Curve {
    P256("prime256v1", "1.2.840.10045.3.1.7", 256, Digest.SHA256),
    P384("secp384r1", "1.3.132.0.34", 384, Digest.SHA384),
    P521("secp521r1", "1.3.132.0.35", 521, Digest.SHA512);

    private final String shortName;
    private final String identifier;
    private final int bits;
    private final Digest digest;

    Curve(String shortName, String identifier, int bits, Digest digest) {
        this.shortName = shortName;
        this.identifier = identifier;
        this.bits = bits;
        this.digest = digest;
    }

    /** By either of its names. */
    public static Optional<Curve> named(String name) {
        return Stream.of(values())
                .filter(curve ->
                        curve.shortName.equals(name) || curve.nistName().equals(name))
                .findFirst();
    }

    static Optional<Curve> identifiedBy(@Nullable ASN1Encodable parameters) {
        return Stream.of(values())
                .filter(curve -> curve.identifier().equals(parameters))
                .findFirst();
    }

    public String shortName() {
        return shortName;
    }

    public String nistName() {
        return "P-" + bits;
    }

    public int bits() {
        return bits;
    }

    /** The one of its strength. */
    public Digest digest() {
        return digest;
    }

    public Pem pem() {
        return new Pem("EC PARAMETERS", Der.write(identifier()));
    }

    ASN1ObjectIdentifier identifier() {
        return new ASN1ObjectIdentifier(identifier);
    }

    AlgorithmIdentifier algorithm() {
        return new AlgorithmIdentifier(X9ObjectIdentifiers.id_ecPublicKey, identifier());
    }

    /** It charges for one signature, one check of a signature or one new key. */
    ECDomainParameters domain(Work work) {
        work.charge(20L * bits * bits);
        return new ECDomainParameters(CustomNamedCurves.getByOID(identifier()));
    }
}
