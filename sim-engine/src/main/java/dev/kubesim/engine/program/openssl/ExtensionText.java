package dev.kubesim.engine.program.openssl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.kubesim.engine.pki.Der;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.Extensions;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1IA5String;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.DistributionPoint;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.util.BigIntegers;

/** Extensions as -text shows them. */
record ExtensionText(OpensslRun run) {
    /** The real one knows more extensions under these than a lab does. */
    private static final List<String> KNOWN_ARCS =
            List.of("2.5.29.", "1.3.6.1.5.5.7.", "1.3.6.1.4.1.11129.2.4.", "2.16.840.1.113730.");

    String of(List<Extension> extensions) {
        return extensions.stream().map(this::of).collect(joining());
    }

    private String of(Extension extension) {
        Optional<KnownExtension> known = KnownExtension.of(extension);
        String identifier = extension.getExtnId().getId();
        Bytes value = Extensions.valueOf(extension);
        if (known.isEmpty() && KNOWN_ARCS.stream().anyMatch(identifier::startsWith)) {
            run.notice("reading the extension " + identifier + " is not simulated, so its bytes are shown");
        }
        String text;
        try {
            text = known.map(type -> Der.read(value, run, parsed -> of(type, parsed)))
                    .orElseGet(() -> legible(value));
        } catch (Der.MalformedException damaged) {
            text = legible(value);
        }
        return known.map(KnownExtension::shown).orElse(identifier) + ": " + (extension.isCritical() ? "critical" : "")
                + "\n" + (text + "\n").indent(4);
    }

    private static String legible(Bytes value) {
        return CharMatcher.inRange(' ', '~')
                .or(CharMatcher.anyOf("\r\n"))
                .negate()
                .replaceFrom(new String(value.toArray(), ISO_8859_1), '.');
    }

    private String of(KnownExtension type, ASN1Primitive value) {
        return switch (type) {
            case SUBJECT_KEY ->
                KeyText.pairs(Bytes.copyOf(ASN1OctetString.getInstance(value).getOctets()));
            case KEY_USAGE -> shown(Extensions.setIn(value, KnownExtension.USAGE_WORDS));
            case NETSCAPE_TYPE -> shown(Extensions.setIn(value, KnownExtension.NETSCAPE_WORDS));
            case ALT_NAMES, ISSUER_NAMES -> each(value, ", ", this::name);
            case PURPOSES -> each(value, ", ", purpose -> word(KnownExtension.PURPOSE_WORDS, purpose));
            case CONSTRAINTS -> constraints(BasicConstraints.getInstance(value));
            case AUTHORITY_KEY -> authorityKey(AuthorityKeyIdentifier.getInstance(value));
            case NETSCAPE_COMMENT -> ASN1IA5String.getInstance(value).getString();
            case AUTHORITY_ACCESS ->
                each(
                        value,
                        "\n",
                        access -> word(
                                        KnownExtension.ACCESS_WORDS,
                                        Der.elements(access).get(0)) + " - "
                                + name(Der.elements(access).get(1)));
            case REVOCATION_LISTS ->
                each(
                        value,
                        "\n",
                        point -> "Full Name:\n"
                                + each(
                                                DistributionPoint.getInstance(point)
                                                        .getDistributionPoint()
                                                        .getName(),
                                                "\n",
                                                this::name)
                                        .indent(2));
            case POLICIES -> each(value, "\n", this::policy);
            case NAME_CONSTRAINTS -> each(value, "", this::subtrees).stripTrailing();
        };
    }

    private static String each(ASN1Encodable sequence, String separator, Function<ASN1Encodable, String> text) {
        return Der.elements(sequence).stream().map(text).collect(joining(separator));
    }

    private static String shown(List<KnownExtension.Word> words) {
        return words.stream().map(KnownExtension.Word::shown).collect(joining(", "));
    }

    private static String word(List<KnownExtension.Word> words, ASN1Encodable value) {
        String identifier = ASN1ObjectIdentifier.getInstance(value).getId();
        return KnownExtension.Word.among(words, identifier)
                .map(KnownExtension.Word::shown)
                .orElse(identifier);
    }

    private static String constraints(BasicConstraints constraints) {
        return (constraints.isCA() ? "CA:TRUE" : "CA:FALSE")
                + (constraints.getPathLenConstraint() == null ? "" : ", pathlen:" + constraints.getPathLenConstraint());
    }

    private String authorityKey(AuthorityKeyIdentifier authority) {
        List<String> lines = new ArrayList<>();
        boolean hasMore = authority.getAuthorityCertIssuer() != null;
        if (authority.getKeyIdentifierOctets() != null) {
            lines.add((hasMore ? "keyid:" : "") + KeyText.pairs(Bytes.copyOf(authority.getKeyIdentifierOctets())));
        }
        if (hasMore) {
            lines.add(each(authority.getAuthorityCertIssuer(), "\n", this::name));
            lines.add("serial:"
                    + KeyText.pairs(
                            Bytes.copyOf(BigIntegers.asUnsignedByteArray(authority.getAuthorityCertSerialNumber()))));
        }
        return String.join("\n", lines);
    }

    private String policy(ASN1Encodable policy) {
        if (Der.elements(policy).size() > 1) {
            run.notice("showing a policy's qualifiers is not simulated");
        }
        return "Policy: "
                + word(
                        List.of(new KnownExtension.Word("anyPolicy", "X509v3 Any Policy", "2.5.29.32.0")),
                        Der.elements(policy).get(0));
    }

    private String subtrees(ASN1Encodable tagged) {
        ASN1TaggedObject list = ASN1TaggedObject.getInstance(tagged);
        return (list.getTagNo() == 0 ? "Permitted:\n" : "Excluded:\n")
                + each(
                                ASN1Sequence.getInstance(list, false),
                                "\n",
                                subtree -> name(Der.elements(subtree).get(0)))
                        .indent(2);
    }

    private String name(ASN1Encodable general) {
        GeneralName name = GeneralName.getInstance(general);
        return switch (name.getTagNo()) {
            case GeneralName.dNSName -> "DNS:" + name.getName();
            case GeneralName.rfc822Name -> "email:" + name.getName();
            case GeneralName.uniformResourceIdentifier -> "URI:" + name.getName();
            case GeneralName.iPAddress ->
                "IP Address:"
                        + address(Bytes.copyOf(
                                ASN1OctetString.getInstance(name.getName()).getOctets()));
            case GeneralName.directoryName ->
                "DirName:" + NameFormat.traditional(DistinguishedName.read(name.getName()));
            default -> {
                run.notice("showing a name other than DNS, IP, email and URI is not simulated");
                yield "<unsupported>";
            }
        };
    }

    private static String address(Bytes address) {
        return address.size() <= 8
                ? IntStream.range(0, address.size())
                        .mapToObj(index -> Integer.toString(address.at(index)))
                        .collect(joining("."))
                : IntStream.range(0, address.size() / 2)
                        .mapToObj(index -> Ascii.toUpperCase(
                                Integer.toHexString((address.at(2 * index) << 8) | address.at(2 * index + 1))))
                        .collect(joining(":"));
    }
}
