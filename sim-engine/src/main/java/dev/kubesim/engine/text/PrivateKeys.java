package dev.kubesim.engine.text;

import java.util.HexFormat;
import java.util.Optional;

/** Looks into the DER of a private key, far enough to tell whether a certificate is its own. */
public final class PrivateKeys {
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int OCTET_STRING = 0x04;
    private static final int SEQUENCE = 0x30;
    private static final int CONSTRUCTED = 0x20;
    private static final int MIN_PUBLIC_BYTES = 56;
    private static final int MAX_PUBLIC_BYTES = 2100;
    private static final int MAX_DEPTH = 4;

    /** The identifiers of the two algorithms, in hexadecimal. */
    private static final String RSA = "2a864886f70d010101";

    private static final String ELLIPTIC = "2a8648ce3d0201";

    private record PublicPart(String algorithm, Bytes value) {}

    private PrivateKeys() {}

    /** Empty unless both are RSA's or both an elliptic curve's, and the key holds its public part, as OpenSSL's do. */
    public static Optional<Boolean> belongsTo(Pem key, Pem certificate, Work work) {
        work.charge(10L * (key.content().size() + certificate.content().size()));
        String signed = HexFormat.of().formatHex(certificate.content().toArray());
        return publicPartIn(key.content(), 0)
                .filter(part -> signed.contains(part.algorithm()))
                .map(part -> Substrings.indexOf(
                                signed, HexFormat.of().formatHex(part.value().toArray()), 0)
                        >= 0);
    }

    /** RSA's modulus is the first long integer, and a curve's point the first long string of bits. */
    private static Optional<PublicPart> publicPartIn(Bytes der, int depth) {
        for (int at = 0; at + 2 <= der.size() && depth <= MAX_DEPTH; ) {
            int tag = der.at(at);
            int lengthBytes = der.at(at + 1) < 0x80 ? 0 : der.at(at + 1) - 0x80;
            int start = at + 2 + lengthBytes;
            if (lengthBytes > 2 || start > der.size()) {
                break;
            }
            at = start + (lengthBytes == 2 ? der.at(start - 2) << 8 : 0) + der.at(start - 1);
            Bytes value = der.slice(start, Math.min(at, der.size()));
            if ((tag == INTEGER || tag == BIT_STRING)
                    && value.size() >= MIN_PUBLIC_BYTES
                    && value.size() <= MAX_PUBLIC_BYTES) {
                return Optional.of(new PublicPart(tag == INTEGER ? RSA : ELLIPTIC, value));
            }
            boolean holdsMore = (tag & CONSTRUCTED) != 0
                    || (tag == OCTET_STRING
                            && depth == 1
                            && value.size() > MIN_PUBLIC_BYTES
                            && value.at(0) == SEQUENCE);
            Optional<PublicPart> inside = holdsMore ? publicPartIn(value, depth + 1) : Optional.empty();
            if (inside.isPresent()) {
                return inside;
            }
        }
        return Optional.empty();
    }
}
