package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.Purpose;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.Extension;

/** The extensions that are known by name, and the words for their values. */
enum KnownExtension {
    SUBJECT_KEY("2.5.29.14", "subjectKeyIdentifier", "X509v3 Subject Key Identifier"),
    KEY_USAGE("2.5.29.15", "keyUsage", "X509v3 Key Usage"),
    ALT_NAMES("2.5.29.17", "subjectAltName", "X509v3 Subject Alternative Name"),
    ISSUER_NAMES("2.5.29.18", "issuerAltName", "X509v3 Issuer Alternative Name"),
    CONSTRAINTS("2.5.29.19", "basicConstraints", "X509v3 Basic Constraints"),
    NAME_CONSTRAINTS("2.5.29.30", "nameConstraints", "X509v3 Name Constraints"),
    REVOCATION_LISTS("2.5.29.31", "crlDistributionPoints", "X509v3 CRL Distribution Points"),
    POLICIES("2.5.29.32", "certificatePolicies", "X509v3 Certificate Policies"),
    AUTHORITY_KEY("2.5.29.35", "authorityKeyIdentifier", "X509v3 Authority Key Identifier"),
    PURPOSES("2.5.29.37", "extendedKeyUsage", "X509v3 Extended Key Usage"),
    AUTHORITY_ACCESS("1.3.6.1.5.5.7.1.1", "authorityInfoAccess", "Authority Information Access"),
    NETSCAPE_TYPE("2.16.840.1.113730.1.1", "nsCertType", "Netscape Cert Type"),
    NETSCAPE_COMMENT("2.16.840.1.113730.1.13", "nsComment", "Netscape Comment");

    /** @param identifier "" for a bit, which its place in the list stands for */
    record Word(String setting, String shown, String identifier) {
        Word(String setting, String shown) {
            this(setting, shown, "");
        }

        static Optional<Word> among(List<Word> words, String name) {
            return words.stream()
                    .filter(word ->
                            List.of(word.setting, word.shown, word.identifier).contains(name))
                    .findFirst();
        }
    }

    static final List<Word> USAGE_WORDS = List.of(
            new Word("digitalSignature", "Digital Signature"),
            new Word("nonRepudiation", "Non Repudiation"),
            new Word("keyEncipherment", "Key Encipherment"),
            new Word("dataEncipherment", "Data Encipherment"),
            new Word("keyAgreement", "Key Agreement"),
            new Word("keyCertSign", "Certificate Sign"),
            new Word("cRLSign", "CRL Sign"),
            new Word("encipherOnly", "Encipher Only"),
            new Word("decipherOnly", "Decipher Only"));
    static final List<Word> NETSCAPE_WORDS = List.of(
            new Word("client", "SSL Client"),
            new Word("server", "SSL Server"),
            new Word("email", "S/MIME"),
            new Word("objsign", "Object Signing"),
            new Word("reserved", "Unused"),
            new Word("sslCA", "SSL CA"),
            new Word("emailCA", "S/MIME CA"),
            new Word("objCA", "Object Signing CA"));
    static final List<Word> PURPOSE_WORDS = List.of(
            new Word("serverAuth", "TLS Web Server Authentication", Purpose.SERVER.identifier()),
            new Word("clientAuth", "TLS Web Client Authentication", Purpose.CLIENT.identifier()),
            new Word("codeSigning", "Code Signing", "1.3.6.1.5.5.7.3.3"),
            new Word("emailProtection", "E-mail Protection", "1.3.6.1.5.5.7.3.4"),
            new Word("timeStamping", "Time Stamping", "1.3.6.1.5.5.7.3.8"),
            new Word("OCSPSigning", "OCSP Signing", "1.3.6.1.5.5.7.3.9"),
            new Word("anyExtendedKeyUsage", "Any Extended Key Usage", "2.5.29.37.0"));
    static final List<Word> ACCESS_WORDS = List.of(
            new Word("OCSP", "OCSP", "1.3.6.1.5.5.7.48.1"), new Word("caIssuers", "CA Issuers", "1.3.6.1.5.5.7.48.2"));

    private final String identifier;
    private final String setting;
    private final String shown;

    KnownExtension(String identifier, String setting, String shown) {
        this.identifier = identifier;
        this.setting = setting;
        this.shown = shown;
    }

    static Optional<KnownExtension> named(String setting) {
        return Stream.of(values())
                .filter(known -> known.setting.equals(setting))
                .findFirst();
    }

    static Optional<KnownExtension> of(Extension extension) {
        return Stream.of(values())
                .filter(known -> known.identifier.equals(extension.getExtnId().getId()))
                .findFirst();
    }

    ASN1ObjectIdentifier identifier() {
        return new ASN1ObjectIdentifier(identifier);
    }

    String shown() {
        return shown;
    }
}
