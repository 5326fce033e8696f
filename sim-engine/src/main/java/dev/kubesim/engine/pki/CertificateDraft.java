package dev.kubesim.engine.pki;

import com.google.common.collect.Lists;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Extension;

/** A certificate that has yet to be signed. */
public final class CertificateDraft {
    private static final int SERIAL_BITS = 128;

    /** The order in which Go writes them. */
    private static final List<ASN1ObjectIdentifier> ORDER = List.of(
            Extension.keyUsage,
            Extension.extendedKeyUsage,
            Extension.basicConstraints,
            Extension.subjectKeyIdentifier,
            Extension.authorityKeyIdentifier,
            Extension.subjectAlternativeName);

    private final DistinguishedName subject;
    private final PublicKey publicKey;
    private final List<Extension> extensions = new ArrayList<>();
    private BigInteger serial = BigInteger.ONE;
    private long notBeforeMillis;
    private long notAfterMillis;

    public CertificateDraft(DistinguishedName subject, PublicKey publicKey) {
        this.subject = subject;
        this.publicKey = publicKey;
    }

    public DistinguishedName subject() {
        return subject;
    }

    public PublicKey publicKey() {
        return publicKey;
    }

    public BigInteger serial() {
        return serial;
    }

    public CertificateDraft serial(BigInteger number) {
        serial = number;
        return this;
    }

    public CertificateDraft randomSerial(LongSupplier random) {
        return serial(Entropy.number(SERIAL_BITS, random));
    }

    public CertificateDraft valid(long fromMillis, long toMillis) {
        notBeforeMillis = fromMillis;
        notAfterMillis = toMillis;
        return this;
    }

    /** It takes the place of an earlier one of its type, and goes last. */
    public CertificateDraft with(Extension extension) {
        without(extension.getExtnId()).extensions.add(extension);
        return this;
    }

    public CertificateDraft without(ASN1ObjectIdentifier type) {
        extensions.removeIf(extension -> extension.getExtnId().equals(type));
        return this;
    }

    public Optional<Extension> find(ASN1ObjectIdentifier type) {
        return extensions.stream()
                .filter(extension -> extension.getExtnId().equals(type))
                .findFirst();
    }

    /** As Go does it: an authority gets an identifier of its key. */
    public X509Certificate selfSigned(PrivateKey key, Work work) {
        return signedAsGoDoes(subject, publicKey, key, work);
    }

    /** As Go does it: it names the authority's key, too. */
    public X509Certificate signedBy(X509Certificate authority, PrivateKey key, Work work) {
        if (!authority.subject().structure().equals(subject.structure())) {
            authority.extensions().subjectKey().map(Extensions::authorityKey).ifPresent(this::with);
        }
        return signedAsGoDoes(authority.subject(), authority.publicKey(), key, work);
    }

    private X509Certificate signedAsGoDoes(DistinguishedName issuer, PublicKey issuerKey, PrivateKey key, Work work) {
        if (!issuerKey.equals(key.publicKey())) {
            throw new BadInputException("x509: provided PrivateKey doesn't match parent's PublicKey");
        } else if (Extensions.read(Der.sequence(extensions), work).isAuthority()) {
            with(Extensions.subjectKey(publicKey.identifier(work)));
        }
        extensions.sort(Comparator.comparing(extension -> ORDER.indexOf(extension.getExtnId())));
        return signed(
                issuer,
                key,
                issuerKey instanceof PublicKey.Elliptic elliptic
                        ? elliptic.curve().digest()
                        : Digest.SHA256,
                work);
    }

    /** With just the extensions that it was given. */
    public X509Certificate signed(DistinguishedName issuer, PrivateKey key, Digest digest, Work work) {
        return X509Certificate.parse(Signed.write(algorithm -> content(issuer, algorithm), key, digest, work), work);
    }

    private ASN1Encodable content(DistinguishedName issuer, AlgorithmIdentifier algorithm) {
        List<ASN1Encodable> fields = Lists.newArrayList(
                new DERTaggedObject(0, new ASN1Integer(2)),
                new ASN1Integer(serial),
                algorithm,
                issuer.structure(),
                Der.sequence(Moments.write(notBeforeMillis), Moments.write(notAfterMillis)),
                subject.structure(),
                publicKey.info());
        if (!extensions.isEmpty()) {
            fields.add(new DERTaggedObject(3, Der.sequence(extensions)));
        }
        return Der.sequence(fields);
    }
}
