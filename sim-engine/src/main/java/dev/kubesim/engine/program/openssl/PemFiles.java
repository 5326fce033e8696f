package dev.kubesim.engine.program.openssl;

import dev.kubesim.engine.pki.CertificateRequest;
import dev.kubesim.engine.pki.Der;
import dev.kubesim.engine.pki.Pkcs8;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.PublicKey;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.Pem;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;

/** Reads keys, certificates and requests from files in PEM or DER, and fails as each command does. */
record PemFiles(OpensslRun run, Switches switches) {
    private static final String LEGACY_ENCRYPTION = "Proc-Type: 4,ENCRYPTED";
    private static final String RSA_PUBLIC_KEY = "RSA " + PublicKey.PEM_TYPE;

    /** That of -in. */
    String input() {
        return switches.text("in", OpensslRun.STANDARD_INPUT);
    }

    /** @param what how the command speaks of it */
    PrivateKey privateKey(String path, String what) {
        Optional<Bytes> phrase = PassPhrases.given(run, switches, "passin");
        Bytes file = load(path, what);
        List<Pem> blocks = blocks(file);
        Optional<Pem> block = blocks.stream().filter(PrivateKey::isIn).findFirst();
        if (block.isPresent() && file.text().contains(LEGACY_ENCRYPTION)) {
            throw new NotSimulatedException("a key that is encrypted in the traditional way is not simulated");
        } else if (block.filter(found -> found.type().equals(Pkcs8.ENCRYPTED_PEM_TYPE))
                .isPresent()) {
            Bytes known = phrase.or(() -> run.askSecret("Enter pass phrase for " + shown(path) + ":")
                            .map(Bytes::utf8))
                    .orElseThrow(() -> missing(path, what).because("no-phrase"));
            return attempt(() -> Pkcs8.decrypt(block.get().content(), known, run))
                    .orElseThrow(() -> missing(path, what).because("wrong-phrase"));
        }
        return attempt(() -> PrivateKey.parse(block.map(Pem::content).orElse(file), run))
                .orElseThrow(() ->
                        blocks.stream().allMatch(other -> other.type().equals(Pem.CERTIFICATE))
                                ? missing(path, what)
                                : unsupported(missing(path, what), blocks, "EncryptedPrivateKeyInfo"));
    }

    /** A private key's file does as well. */
    PublicKey publicKey(String path) {
        Bytes file = load(path, "public key");
        Optional<Pem> block = blocks(file).stream()
                .filter(found -> found.type().endsWith(PublicKey.PEM_TYPE))
                .findFirst();
        return attempt(() -> block.filter(found -> found.type().equals(RSA_PUBLIC_KEY))
                                .isPresent()
                        ? PublicKey.parse(
                                Der.write(new SubjectPublicKeyInfo(
                                        new AlgorithmIdentifier(PKCSObjectIdentifiers.rsaEncryption),
                                        block.get().content().toArray())),
                                run)
                        : PublicKey.parse(block.map(Pem::content).orElse(file), run))
                .orElseGet(() -> privateKey(path, "private key of public key").publicKey());
    }

    static Pem traditional(PublicKey.Rsa key) {
        return new Pem(
                RSA_PUBLIC_KEY, Bytes.copyOf(key.info().getPublicKeyData().getBytes()));
    }

    X509Certificate certificate(String path, String what) {
        return certificates(path, what).get(0);
    }

    /** That of -in, or the next of the standard input, so that a loop can go through a chain. */
    X509Certificate nextCertificate() {
        if (input().equals(OpensslRun.STANDARD_INPUT)) {
            run.stopInputAfter("-----END CERTIFICATE-----");
        }
        return certificate(input(), "certificate");
    }

    /** At least one. */
    List<X509Certificate> certificates(String path, String what) {
        Bytes file = load(path, what);
        List<Pem> blocks = blocks(file);
        return certificatesIn(file)
                .orElseThrow(() -> blocks.isEmpty()
                        ? missing(path, what)
                        : unsupported(missing(path, what), blocks, "Certificate"));
    }

    Optional<List<X509Certificate>> certificatesIn(Bytes file) {
        return attempt(() -> X509Certificate.readAll(SavedText.decode(file), run))
                .filter(found -> !found.isEmpty())
                .or(() -> attempt(() -> List.of(X509Certificate.parse(file, run))));
    }

    CertificateRequest request(String path, String what) {
        String unable = "error: unable to load " + what + " from file '" + (path.isEmpty() ? "<NULL>" : path) + "'";
        Bytes file;
        try {
            file = run.open(path, "rb");
        } catch (OpensslFailure unopened) {
            throw unopened.and(unable);
        }
        Bytes der = blocks(file).stream()
                .filter(block -> block.type().endsWith(CertificateRequest.PEM_TYPE))
                .findFirst()
                .map(Pem::content)
                .orElse(file);
        return attempt(() -> CertificateRequest.parse(der, run))
                .orElseThrow(() -> path.isEmpty() || file.isEmpty()
                        ? new OpensslFailure(unable)
                        : notDer(file, "X509_REQ").and(unable));
    }

    /** What it says when it has tried text as DER, whose second byte is a length. */
    static OpensslFailure notDer(Bytes file, String type) {
        return file.size() < 2 || file.at(1) + 2 > file.size()
                ? OpensslFailure.of("short-data")
                : OpensslFailure.of("wrong-tag", type);
    }

    /** In the form that -outform asks for. */
    void write(Pem block) {
        run.write(switches.isDer("outform") ? block.content() : Bytes.utf8(block.text()));
    }

    private List<Pem> blocks(Bytes file) {
        return Pem.blocks(SavedText.decode(file), run);
    }

    private Bytes load(String path, String what) {
        try {
            return run.read(path);
        } catch (FileException failure) {
            throw new OpensslFailure("Could not open file or uri for loading " + what + " from " + path + ": "
                    + failure.reason().text());
        }
    }

    private static <T> Optional<T> attempt(Supplier<T> parse) {
        try {
            return Optional.of(parse.get());
        } catch (Der.MalformedException other) {
            return Optional.empty();
        }
    }

    private static OpensslFailure missing(String path, String what) {
        return new OpensslFailure("Could not find " + what + " from " + shown(path));
    }

    /** Its decoders know no signing request, and each of four says so. */
    private static OpensslFailure unsupported(OpensslFailure failure, List<Pem> blocks, String structure) {
        if (blocks.stream().noneMatch(block -> block.type().equals(CertificateRequest.PEM_TYPE))) {
            return failure.because("unsupported");
        }
        OpensslFailure grown = failure;
        for (int decoder = 0; decoder < 4; decoder++) {
            grown = decoder > 0 || structure.equals("Certificate") ? grown.because("unsupported") : grown;
            grown = grown.because("undecoded", structure).because("unsupported");
        }
        return grown;
    }

    private static String shown(String path) {
        return path.isEmpty() ? "<stdin>" : path;
    }
}
