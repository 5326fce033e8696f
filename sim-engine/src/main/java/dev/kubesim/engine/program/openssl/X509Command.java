package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.CertificateDraft;
import dev.kubesim.engine.pki.CertificateRequest;
import dev.kubesim.engine.pki.Digest;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.text.Pem;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x509.Extension;

/** {@code openssl x509}: signs a request or a certificate, and shows the outcome. */
final class X509Command implements Subcommand {
    @Override
    public String options() {
        return "in inform passin req x509toreq copy_extensions key signkey out outform nocert noout set_serial not_before not_after days subj"
                + " set_subject clrext extfile extensions CA CAkey CAserial CAcreateserial nameopt dateopt certopt checkend checkhost checkip"
                + " checkemail " + CertificateQueries.OPTIONS + " DIGEST";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        switches.operands(0);
        switches.isDer("inform");
        if (switches.number("days").orElse(0L) < -1) {
            throw switches.refusal("-days parameter arg must be >= -1");
        } else if (switches.has("CA") && switches.find("key", "signkey").isPresent()) {
            throw new OpensslFailure("Cannot use both -key/-signkey and -CA option");
        }
        Stream.of("CAkey", "CAserial", "CAcreateserial")
                .filter(option -> switches.has(option) && !switches.has("CA"))
                .forEach(option -> run.tell("Warning: ignoring -" + option + " option since -CA option is not given"));
        PemFiles files = new PemFiles(run, switches);
        CertificateQueries queries = new CertificateQueries(run, switches, new NameFormat(switches));
        boolean signs = !switches.has("x509toreq")
                && switches.find("req", "CA", "key", "signkey").isPresent();
        X509Certificate certificate = signs ? sign(run, switches, files) : files.nextCertificate();
        Pem whole = switches.has("x509toreq")
                ? requestFor(run, switches, certificate).pem()
                : certificate.pem();
        run.redirect(switches, "w");
        OptionalInt verdict = queries.answer(certificate);
        if (verdict.isEmpty() && !switches.has("noout") && !switches.has("nocert")) {
            files.write(whole);
        }
        return verdict.orElse(0);
    }

    private static CertificateRequest requestFor(OpensslRun run, Switches switches, X509Certificate certificate) {
        if (switches.find("req", "CA", "extfile", "subj", "set_subject").isPresent()) {
            throw switches.lacking("-x509toreq that changes more than the key");
        }
        String path = switches.find("key", "signkey")
                .orElseThrow(() -> new OpensslFailure("Must specify request signing key using -key"));
        List<Extension> copied = certificate.extensions().all().stream()
                .filter(extension -> !switches.text("copy_extensions", "none").equals("none")
                        && !List.of(Extension.subjectKeyIdentifier, Extension.authorityKeyIdentifier)
                                .contains(extension.getExtnId()))
                .toList();
        PrivateKey key = new PemFiles(run, switches).privateKey(path, "private key");
        return CertificateRequest.sign(
                certificate.subject(), List.of(), copied, key, switches.digest().orElse(Digest.SHA256), run);
    }

    private static X509Certificate sign(OpensslRun run, Switches switches, PemFiles files) {
        Optional<BigInteger> given = Issuance.givenSerial(switches);
        Optional<PrivateKey> own = switches.find("key", "signkey").map(path -> files.privateKey(path, "private key"));
        Optional<DistinguishedName> subject =
                switches.find("subj", "set_subject").map(new Subjects(run, switches, true)::parse);
        Optional<ExtensionSettings> settings = extensionSettings(run, switches);
        Optional<CertificateRequest> request =
                switches.has("req") ? Optional.of(request(run, switches, files)) : Optional.empty();
        Optional<X509Certificate> earlier =
                request.isPresent() ? Optional.empty() : Optional.of(files.certificate(files.input(), "certificate"));
        Optional<X509Certificate> authority =
                switches.find("CA").map(path -> files.certificate(path, "CA certificate"));
        CertificateDraft draft = new CertificateDraft(
                subject.or(() -> request.map(CertificateRequest::subject))
                        .orElseGet(() -> earlier.orElseThrow().subject()),
                own.map(PrivateKey::publicKey)
                        .or(() -> request.map(CertificateRequest::publicKey))
                        .orElseGet(() -> earlier.orElseThrow().publicKey()));
        draft.serial(given.orElseGet(() -> authority.isPresent()
                ? nextSerial(run, switches)
                : earlier.map(X509Certificate::serial).orElseGet(() -> Issuance.randomSerial(run))));
        PrivateKey key = own.or(() -> switches.find("CA")
                        .map(path -> files.privateKey(switches.text("CAkey", path), "CA private key")))
                .orElseThrow(() -> new OpensslFailure(
                        "We need a private key to sign with, use -key or -CAkey or -CA with private key"));
        authority.ifPresent(
                found -> Issuance.requirePair(found, key, "CA certificate and CA private key do not match"));
        Issuance issuance = new Issuance(run, switches, draft, key, authority);
        issuance.setValidity();
        request.ifPresent(found -> issuance.copy(found.extensions().all()));
        earlier.filter(found -> !switches.has("clrext"))
                .ifPresent(found -> found.extensions().all().forEach(draft::with));
        try {
            settings.ifPresent(issuance::apply);
        } catch (OpensslFailure fault) {
            throw fault.after("Error adding extensions from section "
                    + settings.orElseThrow().section());
        }
        return issuance.sign(switches.digest().orElse(Digest.SHA256));
    }

    private static Optional<ExtensionSettings> extensionSettings(OpensslRun run, Switches switches) {
        if (switches.has("extensions") && !switches.has("extfile")) {
            run.tell("Warning: ignoring -extensions option without -extfile");
        }
        return switches.find("extfile").map(path -> {
            ConfigFile config = ConfigFile.read(run, switches.command(), path);
            String section = switches.find("extensions")
                    .or(() -> config.find(ConfigFile.DEFAULT_SECTION, "extensions"))
                    .orElse(ConfigFile.DEFAULT_SECTION);
            return new ExtensionSettings(run, config, section).checked("Error checking extension section " + section);
        });
    }

    private static CertificateRequest request(OpensslRun run, Switches switches, PemFiles files) {
        CertificateRequest request = files.request(files.input(), "certificate request input");
        if (!request.isSignedByItsKey(run)) {
            throw new OpensslFailure("Certificate request self-signature did not match the contents");
        }
        run.tell("Certificate request self-signature ok\nsubject=" + new NameFormat(switches).of(request.subject()));
        return request;
    }

    /** One more than the authority's file of serial numbers has, which gets that. Without such a file it is random. */
    private static BigInteger nextSerial(OpensslRun run, Switches switches) {
        String authority = switches.text("CA", "");
        String path = switches.text(
                "CAserial",
                (authority.contains(".") ? authority.substring(0, authority.lastIndexOf('.')) : authority) + ".srl");
        BigInteger last;
        try {
            String text = run.read(path).text().strip();
            if (!text.matches("(\\p{XDigit}{2}){1,64}")) {
                throw new OpensslFailure("Unable to load number from " + path);
            }
            last = new BigInteger(text, 16);
        } catch (FileException unread) {
            if (!switches.has("CAcreateserial") && switches.has("CAserial")) {
                throw new OpensslFailure(path + ": " + unread.reason().text())
                        .and(ErrorStack.ofOpening(path, "r", unread));
            } else if (!switches.has("CAcreateserial")) {
                return Issuance.randomSerial(run);
            }
            last = Issuance.randomSerial(run);
        }
        BigInteger next = last.add(BigInteger.ONE);
        try {
            run.save(path, KeyText.hexadecimal(next) + "\n");
        } catch (FileException unwritten) {
            throw new OpensslFailure(ErrorStack.ofOpening(path, "w", unwritten));
        }
        return next;
    }
}
