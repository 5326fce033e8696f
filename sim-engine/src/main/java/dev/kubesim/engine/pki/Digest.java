package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.function.Supplier;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.crypto.ExtendedDigest;
import org.bouncycastle.crypto.digests.MD5Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA224Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA384Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;

/** A hash function. */
public enum Digest {
    MD5("1.2.840.113549.2.5", MD5Digest::new),
    SHA1("1.3.14.3.2.26", SHA1Digest::new),
    SHA224("2.16.840.1.101.3.4.2.4", SHA224Digest::new),
    SHA256("2.16.840.1.101.3.4.2.1", SHA256Digest::new),
    SHA384("2.16.840.1.101.3.4.2.2", SHA384Digest::new),
    SHA512("2.16.840.1.101.3.4.2.3", SHA512Digest::new);

    private static final long NANOS_PER_BYTE = 10;

    private final String identifier;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a constructor.
    private final Supplier<ExtendedDigest> engines;

    Digest(String identifier, Supplier<ExtendedDigest> engines) {
        this.identifier = identifier;
        this.engines = engines;
    }

    public Bytes of(Bytes message, Work work) {
        work.charge(1000 + NANOS_PER_BYTE * message.size());
        ExtendedDigest engine = engine();
        byte[] hash = new byte[engine.getDigestSize()];
        engine.update(message.toArray(), 0, message.size());
        engine.doFinal(hash, 0);
        return Bytes.copyOf(hash);
    }

    public Bytes keyed(Bytes key, Bytes message, Work work) {
        work.charge(4000 + NANOS_PER_BYTE * (key.size() + message.size()));
        HMac engine = new HMac(engine());
        byte[] hash = new byte[engine.getMacSize()];
        engine.init(new KeyParameter(key.toArray()));
        engine.update(message.toArray(), 0, message.size());
        engine.doFinal(hash, 0);
        return Bytes.copyOf(hash);
    }

    ExtendedDigest engine() {
        return engines.get();
    }

    AlgorithmIdentifier algorithm() {
        return new AlgorithmIdentifier(new ASN1ObjectIdentifier(identifier), DERNull.INSTANCE);
    }
}
