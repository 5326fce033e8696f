package dev.kubesim.engine.program.openssl;

import com.google.common.base.Ascii;
import dev.kubesim.engine.pki.Curve;
import dev.kubesim.engine.pki.EdwardsKey;
import dev.kubesim.engine.pki.EllipticKey;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.PublicKey;
import dev.kubesim.engine.pki.RsaKey;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import java.math.BigInteger;
import java.util.HexFormat;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.util.BigIntegers;

/** Keys as -text shows them. */
final class KeyText {
    private static final int BYTES_PER_LINE = 15;

    private KeyText() {}

    static String of(PrivateKey key) {
        if (key instanceof EllipticKey elliptic) {
            Curve curve = elliptic.publicKey().curve();
            return "Private-Key: (" + curve.bits() + " bit)\n"
                    + block("priv", BigIntegers.asUnsignedByteArray((curve.bits() + 7) / 8, elliptic.secret()))
                    + block("pub", elliptic.publicKey().point().toArray())
                    + of(curve);
        } else if (key instanceof EdwardsKey edwards) {
            return "ED25519 Private-Key:\n" + block("priv", edwards.secret().toArray())
                    + block("pub", edwards.publicKey().point().toArray());
        }
        RSAPrivateKey numbers = ((RsaKey) key).numbers();
        return "Private-Key: (" + key.publicKey().bits() + " bit, 2 primes)\n"
                + number("modulus", numbers.getModulus())
                + number("publicExponent", numbers.getPublicExponent())
                + number("privateExponent", numbers.getPrivateExponent())
                + number("prime1", numbers.getPrime1())
                + number("prime2", numbers.getPrime2())
                + number("exponent1", numbers.getExponent1())
                + number("exponent2", numbers.getExponent2())
                + number("coefficient", numbers.getCoefficient());
    }

    static String of(PublicKey key) {
        String head = "Public-Key: (" + key.bits() + " bit)\n";
        if (key instanceof PublicKey.Elliptic elliptic) {
            return head + block("pub", elliptic.point().toArray()) + of(elliptic.curve());
        } else if (key instanceof PublicKey.Rsa rsa) {
            return head + number("Modulus", rsa.modulus()) + number("Exponent", rsa.exponent());
        }
        return "ED25519 Public-Key:\n"
                + block("pub", ((PublicKey.Edwards) key).point().toArray());
    }

    static String of(Curve curve) {
        return "ASN1 OID: " + curve.shortName() + "\nNIST CURVE: " + curve.nistName() + "\n";
    }

    static String algorithm(PublicKey key) {
        return switch (key.family()) {
            case RSA -> "rsaEncryption";
            case ELLIPTIC -> "id-ecPublicKey";
            default -> "ED25519";
        };
    }

    static String modulus(PublicKey key) {
        return "Modulus="
                + (key instanceof PublicKey.Rsa rsa
                        ? Ascii.toUpperCase(rsa.modulus().toString(16))
                        : "No modulus for this public key type");
    }

    private static String number(String label, BigInteger number) {
        return number.bitLength() <= Long.SIZE
                ? label + ": " + number + " (0x" + number.toString(16) + ")\n"
                : block(label, number.toByteArray());
    }

    private static String block(String label, byte[] bytes) {
        return label + ":\n" + rows(bytes, BYTES_PER_LINE).indent(4);
    }

    static String rows(byte[] bytes, int perLine) {
        return String.join("\n", Texts.pieces(HexFormat.ofDelimiter(":").formatHex(bytes), 3 * perLine));
    }

    /** As fingerprints and identifiers are written. */
    static String pairs(Bytes bytes) {
        return HexFormat.ofDelimiter(":").withUpperCase().formatHex(bytes.toArray());
    }

    /** As serial numbers are: in whole bytes. */
    static String hexadecimal(BigInteger number) {
        return (number.signum() < 0 ? "-" : "")
                + HexFormat.of().withUpperCase().formatHex(BigIntegers.asUnsignedByteArray(number.abs()));
    }
}
