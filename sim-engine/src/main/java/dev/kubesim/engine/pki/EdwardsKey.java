package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.Work;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** An Ed25519 key. */
public record EdwardsKey(Bytes secret, PublicKey.Edwards publicKey) implements PrivateKey {
    static EdwardsKey of(byte[] secret, Work work) {
        work.charge(PublicKey.Edwards.NANOS);
        byte[] point =
                new Ed25519PrivateKeyParameters(secret).generatePublicKey().getEncoded();
        return new EdwardsKey(Bytes.copyOf(secret), new PublicKey.Edwards(Bytes.copyOf(point)));
    }

    @Override
    public Bytes sign(Bytes message, Digest digest, Work work) {
        work.charge(PublicKey.Edwards.NANOS + 20L * message.size());
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        Ed25519.sign(secret.toArray(), 0, message.toArray(), 0, message.size(), signature, 0);
        return Bytes.copyOf(signature);
    }

    @Override
    public Pem pem() {
        return Pkcs8.pem(PublicKey.Edwards.ALGORITHM, new DEROctetString(secret.toArray()));
    }

    @Override
    public Pem traditionalPem() {
        return pem();
    }
}
