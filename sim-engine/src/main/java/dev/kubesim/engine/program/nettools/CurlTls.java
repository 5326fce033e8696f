package dev.kubesim.engine.program.nettools;

import static java.util.stream.Collectors.joining;

import dev.kubesim.engine.network.Addresses;
import dev.kubesim.engine.pki.AltName;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.KeyFamily;
import dev.kubesim.engine.pki.Moments;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.PublicKey;
import dev.kubesim.engine.pki.Verification;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.program.client.Handshake;
import dev.kubesim.engine.program.client.Trust;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.process.Output;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import java.util.Optional;

/** What curl makes of certificates: its files, its refusals, and its lines under -v. */
record CurlTls(Context context, Options options) {
    static final int UNTRUSTED = 60;
    static final String ADVICE = """
            More details here: https://curl.se/docs/sslcerts.html

            curl failed to verify the legitimacy of the server and therefore could not
            establish a secure connection to it. To learn more about this situation and
            how to fix it, please visit the webpage mentioned above.""";

    private static final int BAD_IDENTITY = 58;
    private static final int BAD_AUTHORITY = 77;
    private static final String HELLO = "* TLSv1.3 (OUT), TLS handshake, Client hello (1):";
    private static final String UP_TO_CERTIFICATE = """
            * TLSv1.3 (IN), TLS handshake, Server hello (2):
            * TLSv1.3 (IN), TLS change cipher, Change cipher spec (1):
            * TLSv1.3 (IN), TLS handshake, Encrypted Extensions (8):
            * TLSv1.3 (IN), TLS handshake, Certificate (11):""";
    private static final String UP_TO_FINISH = """
            * TLSv1.3 (IN), TLS handshake, CERT verify (15):
            * TLSv1.3 (IN), TLS handshake, Finished (20):
            * TLSv1.3 (OUT), TLS change cipher, Change cipher spec (1):
            * TLSv1.3 (OUT), TLS handshake, Finished (20):""";

    private Optional<String> authorityFile() {
        return options.value("cacert")
                .or(() -> Optional.ofNullable(context.environment().get("CURL_CA_BUNDLE")));
    }

    Trust trust() {
        Trust servers = options.has("k")
                ? Trust.ANY
                : authorityFile()
                        .map(path -> Trust.of(Trust.certificatesIn(context, path)))
                        .orElseGet(() -> Trust.ofSystem(context));
        return servers.with(options.value("capath")
                        .map(folder -> Trust.certificatesUnder(context, folder))
                        .orElse(List.of()))
                .as(options.value("E")
                        .flatMap(path ->
                                Trust.certificatesIn(context, path).stream().findFirst()));
    }

    /** Why one of its own files cannot be used. */
    Optional<CurlFailure> badFile() {
        return options.value("E")
                .flatMap(this::badIdentity)
                .or(() -> authorityFile()
                        .filter(path -> !options.has("k")
                                && Trust.certificatesIn(context, path).isEmpty())
                        .map(path -> new CurlFailure(BAD_AUTHORITY, "error setting certificate file: " + path)));
    }

    private Optional<CurlFailure> badIdentity(String path) {
        List<X509Certificate> own = Trust.certificatesIn(context, path);
        String keyPath = options.value("key").orElse(path);
        if (own.isEmpty()) {
            String cause = context.files().exists(path)
                    ? "0480006C:PEM routines::no start line"
                    : "80000002:system library::No such file or directory";
            return Optional.of(new CurlFailure(
                    BAD_IDENTITY,
                    "could not load PEM client certificate from " + path + ", OpenSSL error error:" + cause
                            + ", (no key found, wrong pass phrase, or wrong file format?)"));
        }
        return holdsKeyOf(own.get(0), keyPath)
                ? Optional.empty()
                : Optional.of(
                        new CurlFailure(BAD_IDENTITY, "unable to set private key file: '" + keyPath + "' type PEM"));
    }

    private boolean holdsKeyOf(X509Certificate certificate, String path) {
        try {
            String text = SavedText.decode(context.files().read(path));
            if (text.contains("ENCRYPTED")) {
                throw new NotSimulatedException("a key with a pass phrase is not simulated");
            }
            return certificate.isOf(PrivateKey.read(text, context));
        } catch (NotSimulatedException lacking) {
            throw lacking;
        } catch (BadInputException unusable) {
            return false;
        }
    }

    /** Why a handshake came to nothing. */
    CurlFailure failure(Handshake handshake, String host) {
        if (handshake.chain().isEmpty()) {
            return new CurlFailure(
                    35, "TLS connect error: error:0A000410:SSL routines::ssl/tls alert handshake failure");
        }
        Verification verification = trust().verify(handshake, context);
        X509Certificate first = verification.chain().get(0);
        String name = first.subject().commonName();
        if (!verification.faults().isEmpty()) {
            return new CurlFailure(
                    UNTRUSTED,
                    "SSL certificate problem: " + verification.firstFault().text());
        } else if (Trust.hasHostNames(first)) {
            return new CurlFailure(
                    UNTRUSTED,
                    "SSL: no alternative certificate subject name matches target " + kindOf(host) + " '" + host + "'");
        }
        return new CurlFailure(
                UNTRUSTED,
                name.isEmpty()
                        ? "SSL: unable to obtain common name from peer certificate"
                        : "SSL: certificate subject name '" + name + "' does not match target hostname '" + host + "'");
    }

    private static String kindOf(String host) {
        return Addresses.isAddress(host) ? "ipv4 address" : "hostname";
    }

    /** Without the lines that count bytes, which the real one leaves out on a terminal too. */
    void trace(Optional<Handshake> presented, String host) {
        Output out = context.stderr();
        out.println("* ALPN: curl offers h2,http/1.1\n" + HELLO);
        if (!options.has("k")) {
            out.println("*  CAfile: " + authorityFile().orElse(Trust.SYSTEM_BUNDLE) + "\n*  CApath: "
                    + options.value("capath").orElse("/etc/ssl/certs"));
        }
        presented.filter(handshake -> !handshake.chain().isEmpty()).ifPresent(handshake -> {
            Verification verification = trust().verify(handshake, context);
            out.println(UP_TO_CERTIFICATE);
            if (options.has("k") || verification.faults().isEmpty()) {
                traceCertificate(out, verification, host);
            } else {
                out.println("* TLSv1.3 (OUT), TLS alert, " + alertFor(verification.firstFault()) + ":");
            }
        });
    }

    private static String alertFor(Verification.Fault fault) {
        return switch (fault) {
            case EXPIRED -> "certificate expired (557)";
            case WRONG_PURPOSE -> "unsupported certificate (555)";
            case BAD_SIGNATURE -> "decrypt error (563)";
            case NOT_YET_VALID, WEAK_KEY, WEAK_AUTHORITY, WEAK_DIGEST -> "bad certificate (554)";
            default -> "unknown CA (560)";
        };
    }

    private void traceCertificate(Output out, Verification verification, String host) {
        X509Certificate first = verification.chain().get(0);
        KeyFamily family = first.publicKey().family();
        out.println(UP_TO_FINISH + "\n* SSL connection using TLSv1.3 / TLS_AES_256_GCM_SHA384 / X25519MLKEM768 / "
                + (family == KeyFamily.RSA ? "RSASSA-PSS" : family == KeyFamily.ELLIPTIC ? "id-ecPublicKey" : family));
        out.println("* ALPN: server accepted http/1.1\n* Server certificate:\n*  subject: " + shown(first.subject()));
        out.println("*  start date: " + Moments.shown(first.notBeforeMillis()) + "\n*  expire date: "
                + Moments.shown(first.notAfterMillis()));
        Optional<AltName> name = Trust.nameFor(first, host);
        if (!options.has("k") && name.isEmpty()) {
            out.print(
                    Trust.hasHostNames(first)
                            ? "*  subjectAltName does not match " + kindOf(host) + " " + host + "\n"
                            : "");
            return;
        } else if (!options.has("k")) {
            String matched = name.get().form() == AltName.Form.IP
                    ? "IP address!"
                    : "\"" + name.get().value() + "\"";
            out.println(
                    Trust.hasHostNames(first)
                            ? "*  subjectAltName: host \"" + host + "\" matched cert's " + matched
                            : "*  common name: " + name.get().value() + " (matched)");
        }
        Verification.Fault fault = verification.firstFault();
        out.println("*  issuer: " + shown(first.issuer()) + "\n*  SSL certificate verify "
                + (fault == Verification.Fault.NONE
                        ? "ok."
                        : "result: " + fault.text() + " (" + fault.code() + "), continuing anyway."));
        for (int level = 0; level < verification.chain().size(); level++) {
            X509Certificate link = verification.chain().get(level);
            out.println("*   Certificate level " + level + ": Public key type " + strengthOf(link.publicKey())
                    + ", signed using " + link.signed().algorithmName());
        }
    }

    private static String strengthOf(PublicKey key) {
        int bits = key.bits();
        int security = key.family() != KeyFamily.RSA
                ? Math.min(256, bits / 2)
                : bits >= 4096 ? 152 : bits >= 3072 ? 128 : bits >= 2048 ? 112 : 80;
        return (key instanceof PublicKey.Elliptic elliptic
                        ? "EC/" + elliptic.curve().shortName()
                        : key.family()) + " (" + bits + "/" + security + " Bits/secBits)";
    }

    private static String shown(DistinguishedName name) {
        return name.groups().isEmpty()
                ? "[NONE]"
                : name.groups().stream()
                        .map(group -> group.stream()
                                .map(part -> part.shortName() + "=" + part.value())
                                .collect(joining(" + ")))
                        .collect(joining("; "));
    }
}
