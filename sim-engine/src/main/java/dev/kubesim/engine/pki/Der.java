package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.BERTags;
import org.bouncycastle.asn1.DERSequence;

/** The way into and out of Bouncy Castle's ASN.1, which bounds neither size nor depth. */
public final class Der {
    public static final int MAX_BYTES = 64 * 1024;

    private static final int MAX_DEPTH = 24;
    private static final int CONSTRUCTED = 0x20;
    private static final int LONG_FORM = 0x80;
    private static final long NANOS_PER_BYTE = 200;

    /** The bytes are not what their reader expected. */
    public static final class MalformedException extends BadInputException {
        MalformedException(String message) {
            super(message);
        }
    }

    private Der() {}

    /** @param reader may leave it to the library to refuse a wrong structure, which it does with many kinds of exception */
    public static <T> T read(Bytes der, Work work, Function<ASN1Primitive, T> reader) {
        if (der.size() > MAX_BYTES && der.at(0) == (CONSTRUCTED | BERTags.SEQUENCE)) {
            throw new NotSimulatedException(
                    "a key or certificate of more than " + (MAX_BYTES >> 10) + " KiB is not simulated");
        }
        work.charge(5000 + NANOS_PER_BYTE * Math.min(der.size(), MAX_BYTES));
        if (der.isEmpty() || der.size() > MAX_BYTES || !isNested(der, 0, der.size(), 0)) {
            throw new MalformedException("asn1: syntax error: data truncated");
        }
        try {
            return reader.apply(ASN1Primitive.fromByteArray(der.toArray()));
        } catch (BadInputException | Work.Exceeded own) {
            throw own;
        } catch (IOException | RuntimeException other) {
            throw new MalformedException("asn1: structure error: tags don't match");
        }
    }

    private static boolean isNested(Bytes der, int from, int to, int depth) {
        for (int at = from; at < to; ) {
            if (at + 2 > to || depth > MAX_DEPTH || (der.at(at) & 0x1F) == 0x1F || der.at(at + 1) == LONG_FORM) {
                return false;
            }
            int lengthBytes = Math.max(0, der.at(at + 1) - LONG_FORM);
            int start = at + 2 + lengthBytes;
            if (lengthBytes > 2 || start > to) {
                return false;
            }
            int end = start + (lengthBytes == 2 ? der.at(start - 2) << 8 : 0) + der.at(start - 1);
            if (end > to || ((der.at(at) & CONSTRUCTED) != 0 && !isNested(der, start, end, depth + 1))) {
                return false;
            }
            at = end;
        }
        return true;
    }

    public static Bytes write(ASN1Encodable value) {
        return write(value, ASN1Encoding.DER);
    }

    /** What was read, as it was: a signature is over those very bytes, even if a set in them is not sorted. */
    static Bytes asRead(ASN1Encodable value) {
        return write(value, ASN1Encoding.DL);
    }

    private static Bytes write(ASN1Encodable value, String encoding) {
        try {
            return Bytes.copyOf(value.toASN1Primitive().getEncoded(encoding));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    public static ASN1Sequence sequence(ASN1Encodable... elements) {
        return new DERSequence(elements);
    }

    public static ASN1Sequence sequence(List<? extends ASN1Encodable> elements) {
        return sequence(elements.toArray(ASN1Encodable[]::new));
    }

    /** Of a sequence. */
    public static List<ASN1Encodable> elements(ASN1Encodable sequence) {
        return List.of(ASN1Sequence.getInstance(sequence).toArray());
    }
}
