package dev.kubesim.engine.pki;

import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1BitString;
import org.bouncycastle.asn1.ASN1Boolean;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.jspecify.annotations.Nullable;

/**
 * The extensions of a certificate or a signing request, with what those say that decide whom it is good for.
 *
 * @param keyUsages empty if they are not limited; the same goes for the purposes, which are in dotted form
 */
public record Extensions(
        List<Extension> all,
        List<AltName> altNames,
        Optional<BasicConstraints> constraints,
        Optional<List<KeyUsage>> keyUsages,
        Optional<List<String>> purposes,
        Optional<Bytes> subjectKey,
        Optional<Bytes> authorityKey,
        Optional<List<Purpose>> netscapePurposes) {
    public static final ASN1ObjectIdentifier NETSCAPE_TYPE = new ASN1ObjectIdentifier("2.16.840.1.113730.1.1");

    /** @param sequence null if there are none. Call it within {@link Der#read}. */
    static Extensions read(@Nullable ASN1Encodable sequence, Work work) {
        List<Extension> all = sequence == null
                ? List.of()
                : Der.elements(sequence).stream().map(Extension::getInstance).toList();
        return new Extensions(
                all,
                value(
                                all,
                                Extension.subjectAlternativeName,
                                work,
                                names -> Stream.of(
                                                GeneralNames.getInstance(names).getNames())
                                        .map(AltName::of)
                                        .toList())
                        .orElse(List.of()),
                value(all, Extension.basicConstraints, work, BasicConstraints::getInstance),
                value(all, Extension.keyUsage, work, bits -> setIn(bits, List.of(KeyUsage.values()))),
                value(
                        all,
                        Extension.extendedKeyUsage,
                        work,
                        usages -> Der.elements(usages).stream()
                                .map(usage ->
                                        ASN1ObjectIdentifier.getInstance(usage).getId())
                                .toList()),
                value(
                        all,
                        Extension.subjectKeyIdentifier,
                        work,
                        key -> Bytes.copyOf(ASN1OctetString.getInstance(key).getOctets())),
                value(all, Extension.authorityKeyIdentifier, work, AuthorityKeyIdentifier::getInstance)
                        .map(AuthorityKeyIdentifier::getKeyIdentifierOctets)
                        .map(Bytes::copyOf),
                value(all, NETSCAPE_TYPE, work, bits -> setIn(bits, List.of(Purpose.CLIENT, Purpose.SERVER))));
    }

    private static <T> Optional<T> value(
            List<Extension> all, ASN1ObjectIdentifier type, Work work, Function<ASN1Primitive, T> reader) {
        return all.stream()
                .filter(extension -> extension.getExtnId().equals(type))
                .findFirst()
                .map(extension -> Der.read(valueOf(extension), work, reader));
    }

    public static Bytes valueOf(Extension extension) {
        return Bytes.copyOf(extension.getExtnValue().getOctets());
    }

    /** Those meanings whose bits are set. */
    public static <T> List<T> setIn(ASN1Encodable bits, List<T> meanings) {
        byte[] bytes = ASN1BitString.getInstance(bits).getBytes();
        return IntStream.range(0, Math.min(meanings.size(), bytes.length * 8))
                .filter(bit -> (bytes[bit / 8] & (0x80 >> (bit % 8))) != 0)
                .mapToObj(meanings::get)
                .toList();
    }

    /** Of at most 32 meanings. */
    public static <T> ASN1Encodable bits(List<T> chosen, List<T> meanings) {
        return new DERBitString(chosen.stream()
                .mapToInt(meanings::indexOf)
                .map(bit -> (0x80 >> (bit % 8)) << (bit / 8 * 8))
                .reduce(0, (left, right) -> left | right));
    }

    public static Extension of(ASN1ObjectIdentifier type, boolean isCritical, ASN1Encodable value) {
        return new Extension(type, isCritical, Der.write(value).toArray());
    }

    public static Extension keyUsage(boolean isCritical, List<KeyUsage> usages) {
        return of(Extension.keyUsage, isCritical, bits(usages, List.of(KeyUsage.values())));
    }

    public static Extension purposes(boolean isCritical, List<Purpose> purposes) {
        return of(
                Extension.extendedKeyUsage,
                isCritical,
                Der.sequence(purposes.stream()
                        .map(purpose -> new ASN1ObjectIdentifier(purpose.identifier()))
                        .toList()));
    }

    /** @param pathLength negative for none */
    public static Extension basicConstraints(boolean isCritical, boolean isAuthority, int pathLength) {
        List<ASN1Encodable> fields = new ArrayList<>(isAuthority ? List.of(ASN1Boolean.TRUE) : List.of());
        if (pathLength >= 0) {
            fields.add(new ASN1Integer(pathLength));
        }
        return of(Extension.basicConstraints, isCritical, Der.sequence(fields));
    }

    public static Extension altNames(boolean isCritical, List<AltName> names) {
        return of(
                Extension.subjectAlternativeName,
                isCritical,
                Der.sequence(names.stream().map(AltName::structure).toList()));
    }

    public static Extension subjectKey(Bytes identifier) {
        return of(Extension.subjectKeyIdentifier, false, new DEROctetString(identifier.toArray()));
    }

    public static Extension authorityKey(Bytes identifier) {
        return of(Extension.authorityKeyIdentifier, false, new AuthorityKeyIdentifier(identifier.toArray()));
    }

    public List<String> namesOf(AltName.Form form) {
        return altNames.stream()
                .filter(name -> name.form() == form)
                .map(AltName::value)
                .toList();
    }

    public boolean isAuthority() {
        return constraints.filter(BasicConstraints::isCA).isPresent();
    }

    /** Any one of them. */
    public boolean allows(KeyUsage... usages) {
        return keyUsages
                .map(listed -> Stream.of(usages).anyMatch(listed::contains))
                .orElse(true);
    }

    /** Whether OpenSSL lets one end of a connection have it for that. */
    public boolean suits(Purpose purpose) {
        return allows(purpose)
                && netscapePurposes.map(listed -> listed.contains(purpose)).orElse(true)
                && (allows(KeyUsage.DIGITAL_SIGNATURE, KeyUsage.KEY_AGREEMENT)
                        || (purpose == Purpose.SERVER && allows(KeyUsage.KEY_ENCIPHERMENT)));
    }

    public boolean allows(Purpose purpose) {
        return purposes.map(listed -> listed.contains(purpose.identifier())).orElse(true);
    }
}
