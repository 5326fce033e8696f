package dev.kubesim.engine.pki;

import static java.util.Objects.requireNonNullElse;

import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1EncodableVector;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERSet;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.pkcs.Attribute;
import org.bouncycastle.asn1.pkcs.CertificationRequest;
import org.bouncycastle.asn1.pkcs.CertificationRequestInfo;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.Extension;

/**
 * A signing request in PKCS #10.
 *
 * @param attributes all but the extensions that it asks for
 */
public record CertificateRequest(
        Bytes der,
        Signed signed,
        DistinguishedName subject,
        PublicKey publicKey,
        List<DistinguishedName.Part> attributes,
        Extensions extensions) {
    public static final String PEM_TYPE = "CERTIFICATE REQUEST";

    private static final ASN1ObjectIdentifier EXTENSIONS = PKCSObjectIdentifiers.pkcs_9_at_extensionRequest;

    public static CertificateRequest parse(Bytes der, Work work) {
        return Der.read(der, work, whole -> {
            CertificationRequestInfo content =
                    CertificationRequest.getInstance(whole).getCertificationRequestInfo();
            List<DistinguishedName.Part> attributes = new ArrayList<>();
            ASN1Encodable extensions = null;
            for (ASN1Encodable each : requireNonNullElse(content.getAttributes(), new DERSet())) {
                Attribute attribute = Attribute.getInstance(each);
                ASN1Encodable value = attribute.getAttrValues().getObjectAt(0);
                if (attribute.getAttrType().equals(EXTENSIONS)) {
                    extensions = value;
                } else {
                    attributes.add(DistinguishedName.Part.of(attribute.getAttrType(), value));
                }
            }
            return new CertificateRequest(
                    der,
                    Signed.of(whole),
                    DistinguishedName.read(content.getSubject()),
                    PublicKey.of(content.getSubjectPublicKeyInfo(), work),
                    List.copyOf(attributes),
                    Extensions.read(extensions, work));
        });
    }

    /** As Kubernetes reads one: it must be the first block. */
    public static CertificateRequest read(String text, Work work) {
        Pem block = Pem.blocks(text, work).stream()
                .findFirst()
                .filter(first -> first.type().equals(PEM_TYPE))
                .orElseThrow(() -> new BadInputException("PEM block type must be " + PEM_TYPE));
        return parse(block.content(), work);
    }

    public static CertificateRequest sign(
            DistinguishedName subject,
            List<DistinguishedName.Part> attributes,
            List<Extension> extensions,
            PrivateKey key,
            Digest digest,
            Work work) {
        ASN1EncodableVector all = new ASN1EncodableVector();
        attributes.forEach(
                part -> all.add(new Attribute(new ASN1ObjectIdentifier(part.type()), new DERSet(part.encodedValue()))));
        if (!extensions.isEmpty()) {
            all.add(new Attribute(EXTENSIONS, new DERSet(Der.sequence(extensions))));
        }
        ASN1Encodable content = Der.sequence(
                new ASN1Integer(0),
                subject.structure(),
                key.publicKey().info(),
                new DERTaggedObject(false, 0, new DERSet(all)));
        CertificateRequest made = parse(Signed.write(algorithm -> content, key, digest, work), work);
        // Writing them sorts them.
        return new CertificateRequest(made.der, made.signed, made.subject, made.publicKey, attributes, made.extensions);
    }

    public boolean isSignedByItsKey(Work work) {
        return signed.isBy(publicKey, work);
    }

    public Pem pem() {
        return new Pem(PEM_TYPE, der);
    }
}
