package dev.kubesim.engine.program.openssl;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.kubesim.engine.pki.CertificateRequest;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.Moments;
import dev.kubesim.engine.pki.PublicKey;
import dev.kubesim.engine.pki.Signed;
import dev.kubesim.engine.pki.X509Certificate;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.util.BigIntegers;

/** Certificates and signing requests as -text shows them. */
record CertificateText(OpensslRun run, NameFormat names) {
    private static final int SIGNATURE_BYTES_PER_LINE = 18;

    /** @param hidden the parts that -certopt leaves out, such as "no_pubkey" */
    String of(X509Certificate certificate, List<String> hidden) {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("no_header", "Certificate:\n    Data:\n");
        parts.put(
                "no_version", field("Version: " + certificate.version() + " (0x" + (certificate.version() - 1) + ")"));
        parts.put("no_serial", field("Serial Number:" + serial(certificate.serial())));
        parts.put(
                "no_signame",
                field("Signature Algorithm: " + certificate.signed().algorithmName()));
        parts.put("no_issuer", name("Issuer", certificate.issuer()));
        parts.put(
                "no_validity",
                field("Validity\n    Not Before: " + Moments.shown(certificate.notBeforeMillis()) + "\n    Not After : "
                        + Moments.shown(certificate.notAfterMillis())));
        parts.put("no_subject", name("Subject", certificate.subject()));
        parts.put("no_pubkey", key(certificate.publicKey()));
        List<Extension> extensions = certificate.extensions().all();
        parts.put(
                "no_extensions",
                extensions.isEmpty()
                        ? ""
                        : field("X509v3 extensions:\n"
                                + new ExtensionText(run).of(extensions).indent(4)));
        parts.put("no_sigdump", signature(certificate.signed()));
        hidden.forEach(parts::remove);
        return String.join("", parts.values());
    }

    String of(CertificateRequest request) {
        String attributes = request.attributes().stream()
                .map(part -> Strings.padEnd(part.longName(), 25, ' ') + ":" + part.value() + "\n")
                .collect(joining());
        boolean hasNone = attributes.isEmpty() && request.extensions().all().isEmpty();
        String extensions = "Requested Extensions:\n"
                + new ExtensionText(run).of(request.extensions().all()).indent(4);
        return "Certificate Request:\n    Data:\n"
                + field("Version: 1 (0x0)")
                + name("Subject", request.subject())
                + key(request.publicKey())
                + field("Attributes:\n" + ((hasNone ? "(none)\n" : attributes) + extensions).indent(4))
                + signature(request.signed());
    }

    private static String field(String text) {
        return text.indent(8);
    }

    private String name(String label, DistinguishedName name) {
        String text = names.of(name, 4);
        return field(label + (text.startsWith("\n") ? ":" : ": ") + text);
    }

    private static String serial(BigInteger number) {
        return number.bitLength() < Long.SIZE
                ? " " + number + " (" + (number.signum() < 0 ? "-" : "") + "0x"
                        + number.abs().toString(16) + ")"
                : "\n    " + HexFormat.ofDelimiter(":").formatHex(BigIntegers.asUnsignedByteArray(number.abs()));
    }

    private static String key(PublicKey key) {
        return field("Subject Public Key Info:\n    Public Key Algorithm: " + KeyText.algorithm(key) + "\n"
                + KeyText.of(key).indent(8));
    }

    private static String signature(Signed signed) {
        return "    Signature Algorithm: " + signed.algorithmName() + "\n    Signature Value:\n"
                + field(KeyText.rows(signed.signature().toArray(), SIGNATURE_BYTES_PER_LINE));
    }
}
