package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.jspecify.annotations.Nullable;

/** An ECDSA key, which signs as RFC 6979 says. */
public record EllipticKey(BigInteger secret, PublicKey.Elliptic publicKey) implements PrivateKey {
    static EllipticKey of(Curve curve, BigInteger secret, Work work) {
        ECDomainParameters domain = curve.domain(work);
        ECPoint point = new FixedPointCombMultiplier().multiply(domain.getG(), domain.validatePrivateScalar(secret));
        return new EllipticKey(secret, new PublicKey.Elliptic(curve, Bytes.copyOf(point.getEncoded(false))));
    }

    @Override
    public Bytes sign(Bytes message, Digest digest, Work work) {
        ECDSASigner signer = new ECDSASigner(new HMacDSAKCalculator(digest.engine()));
        signer.init(true, new ECPrivateKeyParameters(secret, publicKey.curve().domain(work)));
        BigInteger[] pair = signer.generateSignature(digest.of(message, work).toArray());
        return Der.write(Der.sequence(new ASN1Integer(pair[0]), new ASN1Integer(pair[1])));
    }

    @Override
    public Pem pem() {
        return Pkcs8.pem(publicKey.curve().algorithm(), structure(null));
    }

    @Override
    public Pem traditionalPem() {
        return new Pem("EC " + PEM_TYPE, Der.write(structure(publicKey.curve().identifier())));
    }

    private ECPrivateKey structure(@Nullable ASN1Encodable parameters) {
        return new ECPrivateKey(
                publicKey.bits(), secret, new DERBitString(publicKey.point().toArray()), parameters);
    }
}
