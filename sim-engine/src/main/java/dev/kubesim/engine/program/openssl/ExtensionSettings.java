package dev.kubesim.engine.program.openssl;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import com.google.re2j.Pattern;
import dev.kubesim.engine.pki.AltName;
import dev.kubesim.engine.pki.Der;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.Extensions;
import dev.kubesim.engine.pki.NameAttribute;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERIA5String;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.DistributionPoint;
import org.bouncycastle.asn1.x509.DistributionPointName;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.jspecify.annotations.Nullable;

/**
 * A section of a configuration file that describes extensions.
 *
 * @param config has that section, and those that "@" refers to
 */
record ExtensionSettings(OpensslRun run, ConfigFile config, String section) {
    private static final Pattern OTHER_EXTENSION = Pattern.compile(
            "[\\d.]+|ns[A-Z]\\w+|policy\\w+|inhibitAnyPolicy|noCheck|tlsfeature|subjectInfoAccess|freshestCRL|proxyCertInfo");
    private static final List<String> YES = List.of("TRUE", "true", "Y", "y", "YES", "yes");
    private static final List<String> NO = List.of("FALSE", "false", "N", "n", "NO", "no");

    /** What the values of some extensions are taken from. */
    interface Holder {
        DistinguishedName subject();

        Bytes subjectKey();

        /** @param demands such as "keyid:always" and "issuer" */
        AuthorityKeyIdentifier authorityKey(List<String> demands);
    }

    /** @param value null where there is only a name */
    private record Item(String name, @Nullable String value) {
        @Override
        public String toString() {
            return value == null ? name : name + ":" + value;
        }
    }

    /** Tries the settings before anything has been made. */
    ExtensionSettings checked(String complaint) {
        if (config.section(section).isEmpty()) {
            throw new OpensslFailure(complaint);
        }
        try {
            extensions(new Holder() {
                @Override
                public DistinguishedName subject() {
                    return DistinguishedName.of();
                }

                @Override
                public Bytes subjectKey() {
                    return Bytes.EMPTY;
                }

                @Override
                public AuthorityKeyIdentifier authorityKey(List<String> demands) {
                    return new AuthorityKeyIdentifier(new byte[0]);
                }
            });
            return this;
        } catch (OpensslFailure fault) {
            throw fault.after(complaint);
        }
    }

    List<Extension> extensions(Holder holder) {
        List<Extension> extensions = new ArrayList<>();
        config.section(section).orElseThrow().forEach((name, written) -> {
            boolean isCritical = written.startsWith("critical,");
            String value = isCritical ? written.substring("critical,".length()).strip() : written;
            try {
                KnownExtension type = KnownExtension.named(name)
                        .orElseThrow(() ->
                                OTHER_EXTENSION.matches(name) ? lacking(name) : OpensslFailure.of("extension-name"));
                if (value.startsWith("DER:") || value.startsWith("ASN1:")) {
                    throw lacking(name + " in DER or ASN.1");
                }
                extensions.add(Extensions.of(type.identifier(), isCritical, valueOf(type, name, value, holder)));
            } catch (OpensslFailure fault) {
                throw fault.because("extension", section, name, value);
            }
        });
        return extensions;
    }

    private ASN1Encodable valueOf(KnownExtension type, String name, String value, Holder holder) {
        Supplier<Stream<Item>> items = () -> items(name, value).stream();
        return switch (type) {
            case SUBJECT_KEY -> new DEROctetString(subjectKey(value, holder));
            case AUTHORITY_KEY ->
                value.equals("none")
                        ? Der.sequence()
                        : holder.authorityKey(items.get().map(Item::toString).toList());
            case KEY_USAGE -> bits(items.get(), KnownExtension.USAGE_WORDS);
            case NETSCAPE_TYPE -> bits(items.get(), KnownExtension.NETSCAPE_WORDS);
            case NETSCAPE_COMMENT -> new DERIA5String(value);
            case CONSTRAINTS -> constraints(items.get().toList());
            case PURPOSES ->
                Der.sequence(items.get().map(ExtensionSettings::purpose).toList());
            case ALT_NAMES ->
                Der.sequence(items.get().flatMap(item -> names(item, holder)).toList());
            case REVOCATION_LISTS ->
                Der.sequence(items.get()
                        .map(item -> new DistributionPoint(
                                new DistributionPointName(new GeneralNames(address(item, "URI"))), null, null))
                        .toList());
            case AUTHORITY_ACCESS ->
                Der.sequence(items.get().map(ExtensionSettings::access).toList());
            case POLICIES ->
                Der.sequence(items.get().map(ExtensionSettings::policy).toList());
            case ISSUER_NAMES, NAME_CONSTRAINTS -> throw lacking(name);
        };
    }

    private static byte[] subjectKey(String value, Holder holder) {
        if (!List.of("hash", "none").contains(value)) {
            throw lacking("subjectKeyIdentifier other than hash or none");
        }
        return value.equals("hash") ? holder.subjectKey().toArray() : new byte[0];
    }

    /** A list such as "DNS:a,DNS:b", or "@" and a section that has the same as settings. */
    private List<Item> items(String name, String value) {
        List<Item> items = new ArrayList<>();
        if (value.startsWith("@")) {
            config.section(value.substring(1))
                    .ifPresent(listed -> listed.forEach((key, each) -> items.add(new Item(key, each))));
        } else {
            for (String written : Splitter.on(',').split(value)) {
                List<String> pair = Splitter.on(':').limit(2).trimResults().splitToList(written);
                if (pair.contains("")) {
                    throw OpensslFailure.of(pair.get(0).isEmpty() ? "empty-name" : "empty-value")
                            .because("extension-string", name, value);
                }
                items.add(new Item(pair.get(0), Iterables.get(pair, 1, null)));
            }
        }
        items.forEach(item -> run.charge(3000 + 20L * item.toString().length()));
        if (items.isEmpty()) {
            throw OpensslFailure.of("extension-string", name, value);
        }
        return items;
    }

    private static ASN1Encodable bits(Stream<Item> items, List<KnownExtension.Word> words) {
        return Extensions.bits(
                items.map(item -> KnownExtension.Word.among(words, item.name())
                                .orElseThrow(() -> OpensslFailure.of("bit", item.name())))
                        .toList(),
                words);
    }

    private static ASN1Encodable constraints(List<Item> items) {
        boolean isAuthority = false;
        int pathLength = -1;
        for (Item item : items) {
            String value = requireNonNullElse(item.value(), "<NULL>");
            if (item.name().equals("pathlen") && Ints.tryParse(value) != null) {
                pathLength = Integer.parseInt(value);
            } else if (item.name().equals("CA") && (YES.contains(value) || NO.contains(value))) {
                isAuthority = YES.contains(value);
            } else {
                throw OpensslFailure.of(item.name().equals("CA") ? "boolean" : "constraint", item.name(), value);
            }
        }
        return Extensions.basicConstraints(false, isAuthority, pathLength).getParsedValue();
    }

    private static ASN1Encodable purpose(Item item) {
        String name = requireNonNullElse(item.value(), item.name());
        String identifier = KnownExtension.Word.among(KnownExtension.PURPOSE_WORDS, name)
                .map(KnownExtension.Word::identifier)
                .orElse(name);
        if (name.matches("ipsec.*|ms[A-Z].*|nsSGC")) {
            throw lacking("extendedKeyUsage " + name);
        }
        return Optional.ofNullable(ASN1ObjectIdentifier.tryFromID(identifier))
                .orElseThrow(() -> OpensslFailure.of("object").because("purpose", name));
    }

    private static ASN1Encodable policy(Item item) {
        return Der.sequence(Optional.ofNullable(ASN1ObjectIdentifier.tryFromID(item.toString()))
                .orElseThrow(() -> lacking("certificatePolicies with " + item)));
    }

    private static Stream<GeneralName> names(Item item, Holder holder) {
        String value = Optional.ofNullable(item.value()).orElseThrow(() -> OpensslFailure.of("name-value"));
        Stream<AltName> names =
                switch (Splitter.on('.').split(item.name()).iterator().next()) {
                    case "DNS" -> Stream.of(AltName.dns(value));
                    case "URI" -> Stream.of(new AltName(AltName.Form.URI, value));
                    case "email" ->
                        (value.equals("copy") ? holder.subject().values(NameAttribute.EMAIL) : List.of(value))
                                .stream().map(address -> new AltName(AltName.Form.EMAIL, address));
                    case "IP" ->
                        Stream.of(AltName.ip(IpAddress.parse(value)
                                .orElseThrow(() -> OpensslFailure.of("address", value))
                                .toString()));
                    case "RID", "dirName", "otherName" -> throw lacking("subjectAltName with " + item.name());
                    default -> throw OpensslFailure.of("name-form", item.name());
                };
        return names.map(AltName::structure);
    }

    private static ASN1Encodable access(Item item) {
        KnownExtension.Word method = KnownExtension.Word.among(
                        KnownExtension.ACCESS_WORDS,
                        Splitter.on(';').split(item.name()).iterator().next())
                .orElseThrow(() -> lacking("authorityInfoAccess with " + item.name()));
        return Der.sequence(new ASN1ObjectIdentifier(method.identifier()), address(item, method.setting() + ";URI"));
    }

    private static GeneralName address(Item item, String form) {
        if (!item.name().startsWith(form) || item.value() == null) {
            throw lacking("with " + item.name() + " in place of " + form);
        }
        return new AltName(AltName.Form.URI, item.value()).structure();
    }

    private static NotSimulatedException lacking(String what) {
        return new NotSimulatedException("the extension " + what + " is not simulated");
    }
}
