package dev.kubesim.engine.pki;

import static java.util.Objects.requireNonNull;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import java.util.function.LongSupplier;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** A key that signs. The same message always gets the same signature. */
public sealed interface PrivateKey permits RsaKey, EllipticKey, EdwardsKey {
    String PEM_TYPE = "PRIVATE KEY";

    PublicKey publicKey();

    /** @param digest is not used by Ed25519 */
    Bytes sign(Bytes message, Digest digest, Work work);

    /** PKCS #8. */
    Pem pem();

    /** PKCS #1 or SEC 1, for the keys that have such a form. */
    Pem traditionalPem();

    static PrivateKey rsa(int bits, LongSupplier random, Work work) {
        return RsaKey.generate(bits, random, work);
    }

    static PrivateKey elliptic(Curve curve, LongSupplier random, Work work) {
        // One bit short of the curve's order, so it is below that.
        return EllipticKey.of(curve, Entropy.number(curve.bits() - 1, random).add(BigInteger.ONE), work);
    }

    static PrivateKey ed25519(LongSupplier random, Work work) {
        return EdwardsKey.of(Entropy.bytes(Ed25519.SECRET_KEY_SIZE, random), work);
    }

    /** The first in a PEM file. */
    static PrivateKey read(String text, Work work) {
        return parse(
                Pem.blocks(text, work).stream()
                        .filter(PrivateKey::isIn)
                        .findFirst()
                        .orElseThrow(() -> new BadInputException("no PEM data in input"))
                        .content(),
                work);
    }

    static boolean isIn(Pem block) {
        return block.type().equals(PEM_TYPE) || block.type().endsWith(" " + PEM_TYPE);
    }

    /** In any of the three forms, which their second elements tell apart. */
    static PrivateKey parse(Bytes der, Work work) {
        return Der.read(der, work, value -> {
            ASN1Encodable second = Der.elements(value).get(1);
            if (second instanceof ASN1Integer) {
                return RsaKey.of(RSAPrivateKey.getInstance(value));
            } else if (second instanceof ASN1OctetString) {
                ECPrivateKey key = ECPrivateKey.getInstance(value);
                return elliptic(requireNonNull(key.getParametersObject()), key, work);
            }
            return of(PrivateKeyInfo.getInstance(value), work);
        });
    }

    private static PrivateKey of(PrivateKeyInfo info, Work work) {
        AlgorithmIdentifier algorithm = info.getPrivateKeyAlgorithm();
        return Der.read(Bytes.copyOf(info.getPrivateKey().getOctets()), work, inner -> {
            if (algorithm.getAlgorithm().equals(PublicKey.Rsa.ALGORITHM.getAlgorithm())) {
                return RsaKey.of(RSAPrivateKey.getInstance(inner));
            } else if (algorithm.getAlgorithm().equals(X9ObjectIdentifiers.id_ecPublicKey)) {
                return elliptic(algorithm.getParameters(), ECPrivateKey.getInstance(inner), work);
            } else if (algorithm.equals(PublicKey.Edwards.ALGORITHM)) {
                return EdwardsKey.of(ASN1OctetString.getInstance(inner).getOctets(), work);
            }
            throw KeyFamily.lacking();
        });
    }

    private static PrivateKey elliptic(ASN1Encodable parameters, ECPrivateKey key, Work work) {
        return EllipticKey.of(Curve.identifiedBy(parameters).orElseThrow(KeyFamily::lacking), key.getKey(), work);
    }
}
