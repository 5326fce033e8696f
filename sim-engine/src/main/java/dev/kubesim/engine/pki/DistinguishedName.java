package dev.kubesim.engine.pki;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import dev.kubesim.engine.text.Bytes;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1Set;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.DERSet;
import org.bouncycastle.asn1.DERUTF8String;

/**
 * A subject or an issuer.
 *
 * @param groups its relative names, nearly all of which have one part
 */
public record DistinguishedName(ASN1Sequence structure, List<List<Part>> groups) {
    /** @param type the attribute's identifier, in dotted form */
    public record Part(String type, String value) {
        public Part(NameAttribute type, String value) {
            this(type.identifier(), value);
        }

        public String shortName() {
            return NameAttribute.named(type).map(NameAttribute::shortName).orElse(type);
        }

        public String longName() {
            return NameAttribute.named(type).map(NameAttribute::longName).orElse(type);
        }

        /** Call it within {@link Der#read}. */
        static Part of(ASN1Encodable type, ASN1Encodable value) {
            return new Part(
                    ASN1ObjectIdentifier.getInstance(type).getId(),
                    value instanceof ASN1String text
                            ? text.getString()
                            : "#" + HexFormat.of().formatHex(Der.write(value).toArray()));
        }

        ASN1Encodable encodedValue() {
            return NameAttribute.named(type)
                    .map(known -> known.encode(value))
                    .orElseGet(() -> new DERUTF8String(value));
        }

        private Part canonical() {
            return new Part(type, Ascii.toLowerCase(CharMatcher.anyOf(" \t\n\r").trimAndCollapseFrom(value, ' ')));
        }
    }

    /** With "" it is empty. */
    public static DistinguishedName ofCommonName(String name) {
        return name.isEmpty() ? of() : of(new Part(NameAttribute.COMMON_NAME, name));
    }

    public static DistinguishedName of(Part... parts) {
        return of(Stream.of(parts).map(List::of).toList());
    }

    public static DistinguishedName of(List<List<Part>> groups) {
        return read(Der.sequence(
                groups.stream().map(group -> set(group, Part::encodedValue)).toList()));
    }

    private static ASN1Set set(List<Part> group, Function<Part, ASN1Encodable> value) {
        return new DERSet(group.stream()
                .map(part -> Der.sequence(new ASN1ObjectIdentifier(part.type()), value.apply(part)))
                .toArray(ASN1Encodable[]::new));
    }

    /** Call it within {@link Der#read}. */
    public static DistinguishedName read(ASN1Encodable name) {
        List<List<Part>> groups = Der.elements(name).stream()
                .map(group -> Stream.of(ASN1Set.getInstance(group).toArray())
                        .map(Der::elements)
                        .map(pair -> Part.of(pair.get(0), pair.get(1)))
                        .toList())
                .toList();
        return new DistinguishedName(ASN1Sequence.getInstance(name), groups);
    }

    public List<String> values(NameAttribute type) {
        return groups.stream()
                .flatMap(List::stream)
                .filter(part -> part.type().equals(type.identifier()))
                .map(Part::value)
                .toList();
    }

    /** "" if it has none. */
    public String last(NameAttribute type) {
        return Streams.findLast(values(type).stream()).orElse("");
    }

    public String commonName() {
        return last(NameAttribute.COMMON_NAME);
    }

    /** The form in which OpenSSL compares and hashes names: in lower case, and without needless spaces. */
    public Bytes canonical() {
        return Bytes.join(groups.stream()
                .map(group -> Der.write(
                        set(group, part -> new DERUTF8String(part.canonical().value()))))
                .toList());
    }
}
