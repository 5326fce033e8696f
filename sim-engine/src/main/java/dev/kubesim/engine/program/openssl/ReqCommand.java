package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.CertificateDraft;
import dev.kubesim.engine.pki.CertificateRequest;
import dev.kubesim.engine.pki.Digest;
import dev.kubesim.engine.pki.DistinguishedName;
import dev.kubesim.engine.pki.Pkcs8;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.PublicKey;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.text.Pem;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.Extension;

/** {@code openssl req}: makes and shows signing requests, and with -x509 certificates. */
final class ReqCommand implements Subcommand {
    @Override
    public String options() {
        return "in inform verify new config section utf8 nameopt text x509 CA CAkey subj subject multivalue-rdn not_before not_after days"
                + " set_serial copy_extensions extensions reqexts addext key pubkey keyout passin passout newkey pkeyopt out outform"
                + " batch quiet noenc nodes noout modulus DIGEST";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        switches.operands(0);
        switches.isDer("inform");
        if (switches.number("days").orElse(1L) <= 0) {
            throw switches.misused("Non-positive number \"" + switches.text("days", "") + "\" for option -days");
        }
        new Job(run, switches).perform();
        return 0;
    }

    private static final class Job {
        private final OpensslRun run;
        private final Switches switches;
        private final PemFiles files;
        private final NameFormat names;
        private final Optional<BigInteger> serial;
        private final ConfigFile config;
        private final boolean makesCertificate;
        private final boolean isNew;

        Job(OpensslRun run, Switches switches) {
            this.run = run;
            this.switches = switches;
            files = new PemFiles(run, switches);
            names = new NameFormat(switches);
            serial = Issuance.givenSerial(switches);
            makesCertificate = switches.has("x509") || switches.has("CA");
            isNew = !switches.has("in") && (switches.has("new") || switches.has("newkey") || makesCertificate);
            if (switches.has("days") && !makesCertificate) {
                run.tell("Warning: Ignoring -days without -x509; not generating a certificate");
            }
            config = ConfigFile.readUsual(run, switches);
        }

        private Optional<String> setting(String name) {
            return config.find(switches.text("section", "req"), name);
        }

        void perform() {
            List<ExtensionSettings> extensions = extensionSettings();
            Optional<PrivateKey> key = switches.find("key").map(path -> files.privateKey(path, "private key"));
            if (key.isPresent() && switches.has("newkey")) {
                run.tell("Warning: Not generating key via given -newkey option since -key is given");
            }
            Optional<PrivateKey> own = key.isPresent() || !isNew
                    ? key
                    : Optional.of(RequestKeys.make(run, switches, setting("default_bits")));
            if (own.isPresent() && (key.isEmpty() || switches.has("keyout"))) {
                save(own.get());
            }
            if (!isNew && own.isPresent()) {
                run.tell("Warning: Not placing -key in cert or request since request is used");
            }
            if (makesCertificate) {
                show(certify(own, extensions));
            } else {
                show(isNew ? request(own.orElseThrow(), extensions) : given(own));
            }
        }

        private List<ExtensionSettings> extensionSettings() {
            String kind = makesCertificate ? "x509" : "request";
            Optional<ExtensionSettings> named = switches.find("extensions", "reqexts")
                    .or(() -> setting(makesCertificate ? "x509_extensions" : "req_extensions"))
                    .map(section -> new ExtensionSettings(run, config, section)
                            .checked("Error checking " + kind + " extension section " + section));
            Set<String> seen = new TreeSet<>();
            for (String added : switches.all("addext")) {
                if (!added.contains("=")) {
                    throw new OpensslFailure("Parse error on -addext: missing '='");
                }
                String name = added.substring(0, added.indexOf('=')).strip();
                if (!seen.add(name)) {
                    throw new OpensslFailure("Duplicate extension name: " + name);
                }
            }
            ConfigFile added = new ConfigFile(run, "req", "-addext", String.join("\n", switches.all("addext")));
            return Stream.concat(
                            named.stream(),
                            Stream.of(new ExtensionSettings(run, added, ConfigFile.DEFAULT_SECTION)
                                    .checked("Error checking extensions defined using -addext")))
                    .toList();
        }

        private void save(PrivateKey key) {
            run.redirectPrivately(
                    "req",
                    switches.find("keyout").or(() -> setting("default_keyfile")).orElse("-"));
            boolean isPlain = switches.has("nodes")
                    || switches.has("noenc")
                    || setting("encrypt_rsa_key")
                            .or(() -> setting("encrypt_key"))
                            .equals(Optional.of("no"));
            run.print((isPlain
                            ? key.pem()
                            : new KeyOutput(run, switches)
                                    .encrypted(key, Pkcs8.KeyCipher.AES256, setting("output_password")))
                    .text());
            run.tell("-----");
        }

        private Subjects subjects() {
            return new Subjects(
                    run, switches, switches.has("utf8") || setting("utf8").equals(Optional.of("yes")));
        }

        private Interview interview() {
            return new Interview(run, switches, config, subjects());
        }

        private Digest digest() {
            return switches.digest()
                    .or(() -> setting("default_md")
                            .filter(name -> !name.equals("default"))
                            .map(name -> Switches.digestNamed(name)
                                    .orElseThrow(() -> switches.lacking("with the digest " + name))))
                    .orElse(Digest.SHA256);
        }

        private CertificateRequest request(PrivateKey key, List<ExtensionSettings> settings) {
            DistinguishedName subject =
                    switches.find("subj").map(subjects()::parse).orElseGet(interview()::subject);
            List<DistinguishedName.Part> attributes =
                    switches.has("subj") ? List.of() : interview().attributes();
            Map<ASN1ObjectIdentifier, Extension> extensions = new LinkedHashMap<>();
            for (ExtensionSettings each : settings) {
                try {
                    for (Extension extension : each.extensions(
                            new RequestKeys.Applicant(subject, key.publicKey().identifier(run)))) {
                        extensions.remove(extension.getExtnId());
                        extensions.put(extension.getExtnId(), extension);
                    }
                } catch (OpensslFailure fault) {
                    throw fault.after("Error adding request extensions "
                            + (each.config() == config ? "from section " + each.section() : "defined via -addext"));
                }
            }
            return CertificateRequest.sign(subject, attributes, List.copyOf(extensions.values()), key, digest(), run);
        }

        private CertificateRequest given(Optional<PrivateKey> key) {
            if (switches.has("subj") || switches.has("addext") || (key.isPresent() && switches.has("new"))) {
                throw switches.lacking("that changes a request");
            }
            return files.request(files.input(), "X509 request");
        }

        private X509Certificate certify(Optional<PrivateKey> own, List<ExtensionSettings> extensions) {
            Optional<CertificateRequest> request =
                    isNew ? Optional.empty() : Optional.of(files.request(files.input(), "X509 request"));
            Optional<PrivateKey> authorityKey = switches.find("CA")
                    .map(path -> files.privateKey(switches.text("CAkey", path), "issuer private key"));
            Optional<X509Certificate> authority =
                    switches.find("CA").map(path -> files.certificate(path, "issuer cert from -CA option"));
            authority.ifPresent(found -> Issuance.requirePair(
                    found, authorityKey.orElseThrow(), "Issuer CA certificate and key do not match"));
            PrivateKey signer = authorityKey
                    .or(() -> own)
                    .orElseThrow(() ->
                            new OpensslFailure("Must provide a signature key using -key or provide -CA / -CAkey"));
            DistinguishedName subject = switches.find("subj")
                    .map(subjects()::parse)
                    .or(() -> request.map(CertificateRequest::subject))
                    .orElseGet(interview()::subject);
            if (authority.isPresent() && switches.has("key")) {
                run.tell("Warning: Not using -key or -newkey for signing since -CA option is given");
            }
            CertificateDraft draft = new CertificateDraft(
                            subject,
                            request.map(CertificateRequest::publicKey)
                                    .orElseGet(() -> own.orElseThrow().publicKey()))
                    .serial(serial.orElseGet(() -> Issuance.randomSerial(run)));
            Issuance issuance = new Issuance(run, switches, draft, signer, authority);
            issuance.setValidity();
            if (request.isPresent() && !switches.has("copy_extensions")) {
                run.tell("Warning: No -copy_extensions given; ignoring any extensions in the request");
            }
            request.ifPresent(found -> issuance.copy(found.extensions().all()));
            extensions.forEach(issuance::apply);
            return issuance.sign(digest());
        }

        private void show(X509Certificate certificate) {
            show(
                    certificate.publicKey(),
                    certificate.subject(),
                    certificate.pem(),
                    () -> new CertificateText(run, names).of(certificate, List.of()));
        }

        private void show(CertificateRequest request) {
            if (switches.has("verify") && !request.isSignedByItsKey(run)) {
                throw new OpensslFailure("Certificate request self-signature verify failure");
            } else if (switches.has("verify")) {
                run.redirectPrivately("req", "-");
                run.println("Certificate request self-signature verify OK");
            }
            show(
                    request.publicKey(),
                    request.subject(),
                    request.pem(),
                    () -> new CertificateText(run, names).of(request));
        }

        private void show(PublicKey key, DistinguishedName subject, Pem whole, Supplier<String> text) {
            // One file may be given for both the key and this.
            if (!switches.has("out") || !switches.find("out").equals(switches.find("keyout"))) {
                run.redirect(switches, "w");
            }
            run.print(switches.has("pubkey") ? key.pem().text() : "");
            run.print(switches.has("text") ? text.get() : "");
            run.print(switches.has("subject") ? "subject=" + names.of(subject) + "\n" : "");
            run.print(switches.has("modulus") ? KeyText.modulus(key) + "\n" : "");
            if (!switches.has("noout")) {
                files.write(whole);
            }
        }
    }
}
