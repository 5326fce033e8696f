package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** The public half of a key. Two are equal if they are the same key. */
public sealed interface PublicKey {
    String PEM_TYPE = "PUBLIC KEY";

    KeyFamily family();

    int bits();

    SubjectPublicKeyInfo info();

    /** @param digest is not used by Ed25519 */
    boolean verifies(Bytes message, Digest digest, Bytes signature, Work work);

    default Pem pem() {
        return new Pem(PEM_TYPE, Der.write(info()));
    }

    /** As RFC 5280 suggests it, and OpenSSL makes it. */
    default Bytes identifier(Work work) {
        return Digest.SHA1.of(Bytes.copyOf(info().getPublicKeyData().getBytes()), work);
    }

    static PublicKey parse(Bytes der, Work work) {
        return Der.read(der, work, value -> of(SubjectPublicKeyInfo.getInstance(value), work));
    }

    /** Call it within {@link Der#read}. */
    static PublicKey of(SubjectPublicKeyInfo info, Work work) {
        AlgorithmIdentifier algorithm = info.getAlgorithm();
        Bytes data = Bytes.copyOf(info.getPublicKeyData().getOctets());
        Optional<Curve> curve = Curve.identifiedBy(algorithm.getParameters());
        if (algorithm.getAlgorithm().equals(Rsa.ALGORITHM.getAlgorithm())) {
            RSAPublicKey key = Der.read(data, work, RSAPublicKey::getInstance);
            return Rsa.isWithinLimits(key.getModulus(), key.getPublicExponent())
                    ? new Rsa(key.getModulus(), key.getPublicExponent())
                    : new Other(info);
        } else if (curve.filter(found -> found.algorithm().equals(algorithm)).isPresent()) {
            work.charge(50_000);
            ECCurve points =
                    CustomNamedCurves.getByOID(curve.get().identifier()).getCurve();
            return new Elliptic(
                    curve.get(), Bytes.copyOf(points.decodePoint(data.toArray()).getEncoded(false)));
        }
        return algorithm.equals(Edwards.ALGORITHM) && data.size() == Ed25519.PUBLIC_KEY_SIZE
                ? new Edwards(data)
                : new Other(info);
    }

    record Rsa(BigInteger modulus, BigInteger exponent) implements PublicKey {
        static final AlgorithmIdentifier ALGORITHM =
                new AlgorithmIdentifier(PKCSObjectIdentifiers.rsaEncryption, DERNull.INSTANCE);
        static final int MAX_BITS = 8192;

        private static final int MIN_PADDING = 11;

        static boolean isWithinLimits(BigInteger modulus, BigInteger exponent) {
            return modulus.signum() > 0
                    && modulus.bitLength() <= MAX_BITS
                    && exponent.signum() > 0
                    && exponent.bitLength() <= Long.SIZE;
        }

        @Override
        public KeyFamily family() {
            return KeyFamily.RSA;
        }

        @Override
        public int bits() {
            return modulus.bitLength();
        }

        int size() {
            return (bits() + 7) / 8;
        }

        @Override
        public SubjectPublicKeyInfo info() {
            return new SubjectPublicKeyInfo(
                    ALGORITHM, Der.write(new RSAPublicKey(modulus, exponent)).toArray());
        }

        /** The library's RSA signer draws from the host to blind, and to test the modulus; PKCS #1 itself is one power. */
        @Override
        public boolean verifies(Bytes message, Digest digest, Bytes signature, Work work) {
            return signature.size() == size()
                    && padded(message, digest, work)
                            .equals(Optional.of(
                                    Primes.power(new BigInteger(1, signature.toArray()), exponent, modulus, work)));
        }

        /** 00 01 FF ... FF 00 and the hash; empty if the key is too small for that. */
        Optional<BigInteger> padded(Bytes message, Digest digest, Work work) {
            byte[] hash = Der.write(new DigestInfo(
                            digest.algorithm(), digest.of(message, work).toArray()))
                    .toArray();
            if (hash.length + MIN_PADDING > size()) {
                return Optional.empty();
            }
            byte[] block = new byte[size()];
            block[1] = 1;
            Arrays.fill(block, 2, block.length - hash.length - 1, (byte) 0xFF);
            System.arraycopy(hash, 0, block, block.length - hash.length, hash.length);
            return Optional.of(new BigInteger(1, block));
        }
    }

    /** @param point uncompressed */
    record Elliptic(Curve curve, Bytes point) implements PublicKey {
        @Override
        public KeyFamily family() {
            return KeyFamily.ELLIPTIC;
        }

        @Override
        public int bits() {
            return curve.bits();
        }

        @Override
        public SubjectPublicKeyInfo info() {
            return new SubjectPublicKeyInfo(curve.algorithm(), point.toArray());
        }

        @Override
        public boolean verifies(Bytes message, Digest digest, Bytes signature, Work work) {
            ECDomainParameters domain = curve.domain(work);
            DSADigestSigner signer = new DSADigestSigner(new ECDSASigner(), digest.engine());
            work.charge(10L * message.size());
            try {
                return Der.read(signature, work, wellFormed -> {
                    signer.init(
                            false, new ECPublicKeyParameters(domain.getCurve().decodePoint(point.toArray()), domain));
                    signer.update(message.toArray(), 0, message.size());
                    return signer.verifySignature(signature.toArray());
                });
            } catch (Der.MalformedException noSignature) {
                return false;
            }
        }
    }

    record Edwards(Bytes point) implements PublicKey {
        static final AlgorithmIdentifier ALGORITHM = new AlgorithmIdentifier(new ASN1ObjectIdentifier("1.3.101.112"));
        static final long NANOS = 500_000;

        @Override
        public KeyFamily family() {
            return KeyFamily.ED25519;
        }

        @Override
        public int bits() {
            return 256;
        }

        @Override
        public SubjectPublicKeyInfo info() {
            return new SubjectPublicKeyInfo(ALGORITHM, point.toArray());
        }

        @Override
        public boolean verifies(Bytes message, Digest digest, Bytes signature, Work work) {
            work.charge(NANOS + 10L * message.size());
            return signature.size() == Ed25519.SIGNATURE_SIZE
                    && Ed25519.verify(signature.toArray(), 0, point.toArray(), 0, message.toArray(), 0, message.size());
        }
    }

    record Other(SubjectPublicKeyInfo info) implements PublicKey {
        @Override
        public KeyFamily family() {
            return KeyFamily.OTHER;
        }

        @Override
        public int bits() {
            throw KeyFamily.lacking();
        }

        @Override
        public boolean verifies(Bytes message, Digest digest, Bytes signature, Work work) {
            throw KeyFamily.lacking();
        }
    }
}
