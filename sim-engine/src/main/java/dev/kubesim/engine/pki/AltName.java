package dev.kubesim.engine.pki;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.IpAddress;
import dev.kubesim.engine.text.NotSimulatedException;
import java.math.BigInteger;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1IA5String;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.util.BigIntegers;

/** One of a subject's alternative names. */
public record AltName(Form form, String value) {
    public enum Form {
        DNS,
        EMAIL,
        /** In its canonical form. */
        IP,
        URI,
        OTHER
    }

    public static AltName dns(String name) {
        return new AltName(Form.DNS, name);
    }

    public static AltName ip(String address) {
        return new AltName(
                Form.IP,
                IpAddress.parse(address)
                        .orElseThrow(() -> new BadInputException("error parsing ip: " + address))
                        .toString());
    }

    /** Call it within {@link Der#read}. */
    static AltName of(GeneralName name) {
        return switch (name.getTagNo()) {
            case GeneralName.dNSName -> dns(textOf(name));
            case GeneralName.rfc822Name -> new AltName(Form.EMAIL, textOf(name));
            case GeneralName.uniformResourceIdentifier -> new AltName(Form.URI, textOf(name));
            case GeneralName.iPAddress -> {
                byte[] address = ASN1OctetString.getInstance(name.getName()).getOctets();
                checkArgument(address.length == 4 || address.length == 16);
                yield new AltName(Form.IP, new IpAddress(new BigInteger(1, address), address.length == 4).toString());
            }
            default -> new AltName(Form.OTHER, "");
        };
    }

    private static String textOf(GeneralName name) {
        return ASN1IA5String.getInstance(name.getName()).getString();
    }

    public GeneralName structure() {
        return switch (form) {
            case DNS -> new GeneralName(GeneralName.dNSName, value);
            case EMAIL -> new GeneralName(GeneralName.rfc822Name, value);
            case URI -> new GeneralName(GeneralName.uniformResourceIdentifier, value);
            case IP -> {
                IpAddress address = IpAddress.parse(value).orElseThrow();
                yield new GeneralName(
                        GeneralName.iPAddress,
                        new DEROctetString(BigIntegers.asUnsignedByteArray(address.bits() / 8, address.number())));
            }
            case OTHER ->
                throw new NotSimulatedException(
                        "alternative names other than DNS, IP, email and URI are not simulated");
        };
    }

    /** Whether it stands for a host's name or address. A wildcard stands for one whole label. */
    public boolean covers(String host) {
        Optional<IpAddress> address = IpAddress.parse(host);
        if (address.isPresent()) {
            return form == Form.IP && value.equals(address.get().toString());
        }
        String name = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
        int firstDot = name.indexOf('.');
        return form == Form.DNS
                && (Ascii.equalsIgnoreCase(value, name)
                        || (firstDot > 0 && Ascii.equalsIgnoreCase(value, "*" + name.substring(firstDot))));
    }

    /** OpenSSL and curl refuse a wildcard such as "*.test", which Go takes. */
    public boolean isTooWide() {
        return value.startsWith("*.") && value.lastIndexOf('.') == 1;
    }
}
