package dev.kubesim.engine.pki;

import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1IA5String;
import org.bouncycastle.asn1.ASN1PrintableString;
import org.bouncycastle.asn1.DERIA5String;
import org.bouncycastle.asn1.DERPrintableString;
import org.bouncycastle.asn1.DERUTF8String;

/** What a distinguished name, or a signing request, can say. The bounds are X.520's, as OpenSSL holds to them. */
public enum NameAttribute {
    COUNTRY("2.5.4.6", "C", "countryName", Alphabet.PRINTABLE, 2, 2),
    STATE("2.5.4.8", "ST", "stateOrProvinceName", Alphabet.UNICODE, 1, 128),
    LOCALITY("2.5.4.7", "L", "localityName", Alphabet.UNICODE, 1, 128),
    ORGANIZATION("2.5.4.10", "O", "organizationName", Alphabet.UNICODE, 1, 64),
    UNIT("2.5.4.11", "OU", "organizationalUnitName", Alphabet.UNICODE, 1, 64),
    COMMON_NAME("2.5.4.3", "CN", "commonName", Alphabet.UNICODE, 1, 64),
    EMAIL("1.2.840.113549.1.9.1", "emailAddress", "emailAddress", Alphabet.ASCII, 1, 128),
    DOMAIN("0.9.2342.19200300.100.1.25", "DC", "domainComponent", Alphabet.ASCII),
    USER("0.9.2342.19200300.100.1.1", "UID", "userId", Alphabet.UNICODE),
    SERIAL("2.5.4.5", "serialNumber", "serialNumber", Alphabet.PRINTABLE, 1, 64),
    STREET("2.5.4.9", "street", "streetAddress", Alphabet.UNICODE),
    POSTAL_CODE("2.5.4.17", "postalCode", "postalCode", Alphabet.UNICODE),
    SURNAME("2.5.4.4", "SN", "surname", Alphabet.UNICODE),
    GIVEN_NAME("2.5.4.42", "GN", "givenName", Alphabet.UNICODE),
    INITIALS("2.5.4.43", "initials", "initials", Alphabet.UNICODE),
    NAME("2.5.4.41", "name", "name", Alphabet.UNICODE),
    TITLE("2.5.4.12", "title", "title", Alphabet.UNICODE),
    DESCRIPTION("2.5.4.13", "description", "description", Alphabet.UNICODE),
    BUSINESS("2.5.4.15", "businessCategory", "businessCategory", Alphabet.UNICODE),
    PSEUDONYM("2.5.4.65", "pseudonym", "pseudonym", Alphabet.UNICODE),
    ROLE("2.5.4.72", "role", "role", Alphabet.UNICODE),
    QUALIFIER("2.5.4.46", "dnQualifier", "dnQualifier", Alphabet.PRINTABLE),
    CHALLENGE("1.2.840.113549.1.9.7", "challengePassword", "challengePassword", Alphabet.UNICODE),
    UNSTRUCTURED("1.2.840.113549.1.9.2", "unstructuredName", "unstructuredName", Alphabet.UNICODE);

    private enum Alphabet {
        PRINTABLE,
        ASCII,
        UNICODE
    }

    private final String identifier;
    private final String shortName;
    private final String longName;
    private final Alphabet alphabet;
    private final int fewest;
    private final int most;

    NameAttribute(String identifier, String shortName, String longName, Alphabet alphabet) {
        this(identifier, shortName, longName, alphabet, 1, 32_768);
    }

    NameAttribute(String identifier, String shortName, String longName, Alphabet alphabet, int fewest, int most) {
        this.identifier = identifier;
        this.shortName = shortName;
        this.longName = longName;
        this.alphabet = alphabet;
        this.fewest = fewest;
        this.most = most;
    }

    /** By either name, or by its identifier. */
    public static Optional<NameAttribute> named(String name) {
        return Stream.of(values())
                .filter(known ->
                        known.shortName.equals(name) || known.longName.equals(name) || known.identifier.equals(name))
                .findFirst();
    }

    public String identifier() {
        return identifier;
    }

    public String shortName() {
        return shortName;
    }

    public String longName() {
        return longName;
    }

    /** In characters. */
    public int fewest() {
        return fewest;
    }

    public int most() {
        return most;
    }

    public boolean canHold(String value) {
        return switch (alphabet) {
            case PRINTABLE -> ASN1PrintableString.isPrintableString(value);
            case ASCII -> ASN1IA5String.isIA5String(value);
            case UNICODE -> true;
        };
    }

    ASN1Encodable encode(String value) {
        return switch (alphabet) {
            case PRINTABLE -> new DERPrintableString(value);
            case ASCII -> new DERIA5String(value);
            case UNICODE -> new DERUTF8String(value);
        };
    }
}
