package dev.kubesim.engine.program.nginx;

import dev.kubesim.engine.pki.ChainVerifier;
import dev.kubesim.engine.pki.Der;
import dev.kubesim.engine.pki.PrivateKey;
import dev.kubesim.engine.pki.X509Certificate;
import dev.kubesim.engine.program.nginx.config.Check;
import dev.kubesim.engine.program.nginx.config.ConfigException;
import dev.kubesim.engine.program.web.Errno;
import dev.kubesim.engine.program.web.Wording;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import dev.kubesim.engine.text.SavedText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Opens the files of TLS, and fails in OpenSSL's words. */
record Certificates(Context process) {
    /** What it will present, in PEM. With a key of another kind than the certificate's it starts, and has nothing to present. */
    String load(Check.KeyPair pair) {
        List<X509Certificate> chain = chainIn(pair.certificate());
        X509Certificate first = chain.get(0);
        if (ChainVerifier.isWeak(first.publicKey()) || ChainVerifier.isWeaklySigned(first, process)) {
            throw new ConfigException(Wording.of(
                    "SSL_CTX_use_certificate('%s') failed (SSL: error:%s)",
                    pair.certificate(),
                    ChainVerifier.isWeak(first.publicKey())
                            ? "0A00018F:SSL routines::ee key too small"
                            : "0A00018E:SSL routines::ca md too weak"));
        }
        PrivateKey key = keyIn(pair.key());
        if (key.publicKey().family() == first.publicKey().family() && !first.isOf(key)) {
            throw new ConfigException(Wording.of(
                    "SSL_CTX_use_PrivateKey('%s') failed (SSL: error:05800074:x509 certificate routines::key values mismatch)",
                    pair.key()));
        }
        return first.isOf(key) ? X509Certificate.text(chain) : "";
    }

    private List<X509Certificate> chainIn(String path) {
        String failure = Wording.of("cannot load certificate '%s': ", path);
        String reader = failure + "PEM_read_bio_X509_AUX() failed (SSL: error:";
        try {
            return Optional.of(
                            X509Certificate.readAll(SavedText.decode(read(path, failure + "BIO_new_file()")), process))
                    .filter(chain -> !chain.isEmpty())
                    .orElseThrow(() -> new ConfigException(
                            reader + "0480006C:PEM routines::no start line:Expecting: TRUSTED CERTIFICATE)"));
        } catch (Der.MalformedException damaged) {
            throw new ConfigException(
                    reader
                            + "0680009B:asn1 encoding routines::too long error:06800066:asn1 encoding routines::bad object header"
                            + " error:0688010A:asn1 encoding routines::nested asn1 error:Type=X509 error:0488000D:PEM routines::ASN1 lib)");
        }
    }

    private PrivateKey keyIn(String path) {
        String failure = Wording.of("cannot load certificate key '%s': ", path);
        String text = SavedText.decode(read(path, failure + "BIO_new_file()"));
        if (text.contains("ENCRYPTED")) {
            throw new NotSimulatedException("a key with a pass phrase is not simulated");
        }
        try {
            return PrivateKey.read(text, process);
        } catch (NotSimulatedException lacking) {
            throw lacking;
        } catch (BadInputException noKey) {
            throw new ConfigException(
                    failure + "PEM_read_bio_PrivateKey() failed"
                            + " (SSL: error:1E08010C:DECODER routines::unsupported:No supported data to decode. Input type: PEM)");
        }
    }

    void open(Check.Opens file) {
        read(file.path(), Wording.of("%s('%s')", file.call(), file.path()));
    }

    private Bytes read(String path, String call) {
        try {
            return process.files().isDirectory(path)
                    ? Bytes.EMPTY
                    : process.files().read(path);
        } catch (FileException failure) {
            Errno errno = Errno.of(failure);
            throw new ConfigException(String.format(
                    Locale.ROOT,
                    "%s failed (SSL: error:8%07X:system library::%s:calling fopen(%s, r) error:%s)",
                    call,
                    errno.number(),
                    errno.text(),
                    path,
                    errno.equals(Errno.NOT_FOUND)
                            ? "10000080:BIO routines::no such file"
                            : "10080002:BIO routines::system lib"));
        }
    }
}
