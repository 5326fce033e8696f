package dev.kubesim.engine.program.openssl;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.kubesim.engine.pki.Digest;
import dev.kubesim.engine.pki.KeyFamily;
import dev.kubesim.engine.pki.Moments;
import dev.kubesim.engine.pki.PublicKey;
import dev.kubesim.engine.pki.Verification;
import dev.kubesim.engine.pki.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** What s_client says of a handshake. No bytes of one travel in a lab, so their counts are those of a typical one. */
record HandshakeText(OpensslRun run, Switches switches, NameFormat names) {
    private static final String CIPHER = "TLS_AES_256_GCM_SHA384";
    private static final String GROUP = "Negotiated TLS1.3 group: X25519MLKEM768\n";
    private static final String NO_NAMES = "---\nNo client certificate CA names sent\n";
    private static final String NO_PEER = "---\nno peer certificate available\n" + NO_NAMES;
    private static final int BYTES_BESIDE_CERTIFICATES = 1644;

    private boolean isQuiet() {
        return switches.has("quiet") || switches.has("brief");
    }

    OpensslFailure failed(String stack) {
        print("CONNECTED(00000003)\n" + NO_PEER + "Negotiated TLS1.3 group: <NULL>\n"
                + summary(5, "(NONE), Cipher is (NONE)", "", Verification.Fault.NONE));
        return OpensslFailure.of(stack);
    }

    void show(List<X509Certificate> chain, Verification verification) {
        print("CONNECTED(00000003)\n");
        boolean isRefused =
                switches.has("verify_return_error") && !verification.faults().isEmpty();
        Verification.Fault last = trace(verification, isRefused);
        X509Certificate first = chain.get(0);
        int read = BYTES_BESIDE_CERTIFICATES
                + chain.stream()
                        .mapToInt(certificate -> certificate.der().size())
                        .sum();
        String agreed = "TLSv1.3, Cipher is " + CIPHER;
        print("---\nCertificate chain\n"
                + IntStream.range(0, chain.size())
                        .mapToObj(index -> link(index, chain.get(index)))
                        .collect(joining()));
        if (isRefused) {
            print(NO_PEER + GROUP + summary(read, agreed, "", last));
            throw OpensslFailure.of("unverified");
        }
        PublicKey key = first.publicKey();
        Optional<Digest> digest = key instanceof PublicKey.Elliptic elliptic
                ? Optional.of(elliptic.curve().digest())
                : Optional.of(Digest.SHA256).filter(any -> key.family() == KeyFamily.RSA);
        print("---\nServer certificate\n"
                + (switches.has("showcerts") ? "" : first.pem().text())
                + "subject=" + names.of(first.subject()) + "\nissuer=" + names.of(first.issuer()) + "\n" + NO_NAMES
                + digest.map(used -> "Peer signing digest: " + used + "\n").orElse("")
                + "Peer signature type: " + signatureType(key) + "\n" + GROUP
                + summary(read, agreed, "Server public key is " + key.bits() + " bit\n", last));
        if (switches.has("brief")) {
            run.prompt("CONNECTION ESTABLISHED\nProtocol version: TLSv1.3\nCiphersuite: " + CIPHER
                    + "\nPeer certificate: " + names.of(first.subject()) + "\nHash used: "
                    + digest.map(Digest::name).orElse("UNDEF") + "\nSignature type: " + signatureType(key) + "\n"
                    + verdict(last) + GROUP);
        }
    }

    /** What its callback prints. It returns the last fault. */
    private Verification.Fault trace(Verification verification, boolean stopsAtFault) {
        boolean isTerse = switches.has("brief") || switches.has("verify_quiet");
        Verification.Fault last = Verification.Fault.NONE;
        for (Verification.Finding finding : verification.findings()) {
            X509Certificate certificate = verification.chain().get(finding.depth());
            boolean isFault = finding.fault() != Verification.Fault.NONE;
            last = isFault ? finding.fault() : last;
            run.prompt(
                    isFault || !isTerse
                            ? "depth=" + finding.depth() + " " + names.of(certificate.subject()) + "\n"
                            : "");
            run.prompt(isFault ? "verify error:num=" + last.code() + ":" + last.text() + "\n" : "");
            run.prompt(
                    switch (last) {
                        case EXPIRED -> "notAfter=" + Moments.shown(certificate.notAfterMillis()) + "\n";
                        case NOT_YET_VALID -> "notBefore=" + Moments.shown(certificate.notBeforeMillis()) + "\n";
                        case NO_ISSUER -> "issuer= " + names.of(certificate.issuer()) + "\n";
                        default -> "";
                    });
            if (isFault && stopsAtFault) {
                break;
            }
            run.prompt(isTerse ? "" : "verify return:1\n");
        }
        return last;
    }

    private String link(int index, X509Certificate certificate) {
        PublicKey key = certificate.publicKey();
        String described = key instanceof PublicKey.Elliptic elliptic
                ? "EC, (" + elliptic.curve().shortName() + ")"
                : key.family() + ", " + key.bits() + " (bit)";
        return String.format(
                Locale.ROOT,
                "%2d s:%s\n   i:%s\n   a:PKEY: %s; sigalg: %s\n   v:NotBefore: %s; NotAfter: %s\n%s",
                index,
                names.of(certificate.subject()),
                names.of(certificate.issuer()),
                described,
                certificate.signed().algorithmName(),
                Moments.shown(certificate.notBeforeMillis()),
                Moments.shown(certificate.notAfterMillis()),
                switches.has("showcerts") ? certificate.pem().text() : "");
    }

    private static String signatureType(PublicKey key) {
        return key instanceof PublicKey.Elliptic elliptic
                ? "ecdsa_secp" + key.bits() + "r1_"
                        + Ascii.toLowerCase(elliptic.curve().digest().name())
                : key.family() == KeyFamily.RSA ? "rsa_pss_rsae_sha256" : "ed25519";
    }

    private static String verdict(Verification.Fault last) {
        return (last == Verification.Fault.NONE ? "Verification: OK" : "Verification error: " + last.text()) + "\n";
    }

    private String summary(int read, String agreed, String key, Verification.Fault last) {
        Optional<String> peer =
                switches.find("verify_hostname").filter(any -> last == Verification.Fault.NONE && !key.isEmpty());
        return "---\nSSL handshake has read " + read + " bytes and written " + (key.isEmpty() ? 1533 : 1613)
                + " bytes\n" + verdict(last)
                + peer.map(name -> "Verified peername: " + name + "\n").orElse("")
                + "---\nNew, " + agreed + "\nProtocol: TLSv1.3\n" + key
                + "This TLS version forbids renegotiation.\nCompression: NONE\nExpansion: NONE\nNo ALPN negotiated\nEarly data was not sent\n"
                + "Verify return code: " + last.code() + " (" + last.text() + ")\n---\n";
    }

    private void print(String text) {
        run.print(isQuiet() ? "" : text);
    }
}
